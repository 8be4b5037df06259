import type { GazePoint, Sink } from './gaze-point.js';
import { type Run, RunBuilder } from './run.js';

/** The runs of samples that the file itself marks as in a fixation, lost ones too. */
export function detectByFlag(next: Sink<Run>): Sink<GazePoint> {
  const runs = new RunBuilder(next);
  return {
    push: (point) => (point.flagged ? runs.extend(point) : runs.close()),
    end: () => runs.end(),
  };
}
