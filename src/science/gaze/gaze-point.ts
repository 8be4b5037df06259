import type { View } from '../streams.js';

/** One sample with its eyes joined. Its position is as measured, in pixels, and NaN where it is lost. */
export interface GazePoint {
  timeMs: number;
  x: number;
  y: number;
  view: View;
  /** Rises with each change of stimulus. */
  showing: number;
  /** Whether the file says that it is in a fixation. */
  flagged: boolean;
  /** Whether an eye that was being recorded is lost. */
  lacksAnEye: boolean;
  /** From the sample before. NaN where either was lost, or there is none in the stretch. */
  stepPx: number;
  stepDeg: number;
}

/** A stage of detection. It is given a stretch, in which time never steps back or pauses, and then told of its end. */
export interface Sink<Item> {
  push(item: Item): void;
  end(): void;
}

/** Times are known to a microsecond at best, and rounding must not decide a comparison. */
export const TIME_TOLERANCE_MS = 0.001;

export function isLost(point: GazePoint): boolean {
  return Number.isNaN(point.x);
}

/** Its steps stay as they were measured, so that filtering does not flatter a tracker's precision. */
export function movedTo(point: GazePoint, x: number, y: number): GazePoint {
  const { timeMs, view, showing, flagged, lacksAnEye, stepPx, stepDeg } = point;
  return { timeMs, x, y, view, showing, flagged, lacksAnEye, stepPx, stepDeg };
}
