import { createRandom, type Random } from '../stats/random.js';

/** Stored runs repeat only while these numbers stay as they are. */
const PURPOSES = { labels: 1, folds: 2, fold: 3, bootstrap: 4, model: 5 };

/** Each piece of a run draws from its own stream, so no result depends on what ran before it, or where. */
export function randomFor(seed: number, purpose: keyof typeof PURPOSES, ...place: number[]): Random {
  return createRandom(seed, PURPOSES[purpose], ...place);
}
