import { type GazePoint, movedTo, type Sink } from './gaze-point.js';

/**
 * Tobii's strict average. Where the eyes disagree, their mean jumps as one drops out, which would pass for a
 * saccade.
 */
export function requireBothEyes(next: Sink<GazePoint>): Sink<GazePoint> {
  return {
    push: (point) => next.push(point.lacksAnEye ? movedTo(point, NaN, NaN) : point),
    end: () => next.end(),
  };
}
