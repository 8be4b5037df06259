import type { Fixation } from '../streams.js';

/** Time order, or the given order where any fixation has no time. Ties keep the given order. */
export function inTimeOrder(fixations: Fixation[]): Fixation[] {
  if (fixations.some((fixation) => fixation.startMs === null)) return fixations;
  if (fixations.every((fixation, i) => i === 0 || fixation.startMs! >= fixations[i - 1].startMs!)) return fixations;
  return fixations.toSorted((a, b) => (a.startMs ?? 0) - (b.startMs ?? 0));
}
