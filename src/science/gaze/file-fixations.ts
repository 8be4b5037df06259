import type { Eye, EyeFixation, Fixation } from '../streams.js';
import { countUpTo } from './count-up-to.js';
import { inTimeOrder } from './fixation-order.js';
import type { GazePoint, Sink } from './gaze-point.js';
import type { Noise } from './noise.js';

/** The fixations of one eye, never of two: the one asked for, else those of no named eye, else the other's. */
export function ofOneEye(fixations: readonly EyeFixation[], wanted: Eye): Fixation[] {
  const chosen = [wanted, 'cyclopean', 'right', 'left'].find((eye) => fixations.some((own) => own.eye === eye));
  return inTimeOrder(
    fixations
      .filter(({ eye }) => eye === chosen)
      .map(({ x, y, startMs, endMs, durationMs, stimulus }) => ({ x, y, startMs, endMs, durationMs, stimulus })),
  );
}

/** Adds to `noise` each step whose two samples lie in one of the fixations, from its start to before its end. */
export function noiseWithin(fixations: readonly Fixation[], noise: Noise): Sink<GazePoint> {
  const timed = inTimeOrder(fixations.filter(({ startMs }) => startMs !== null));
  const startsMs = Float64Array.from(timed, ({ startMs }) => startMs ?? NaN);
  const endsMs = Float64Array.from(timed, ({ endMs }) => endMs ?? NaN);
  /** How many have started by the last point. Unknown at the start of a stretch. */
  let started: number | undefined;
  return {
    push(point) {
      const before = started;
      started ??= countUpTo(startsMs, point.timeMs);
      while (started < startsMs.length && startsMs[started] <= point.timeMs) started++;
      if (started > 0 && started === before && point.timeMs < endsMs[started - 1]) noise.addStep(point);
    },
    end() {
      started = undefined;
    },
  };
}
