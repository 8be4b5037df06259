import { createRandom, type Random } from '../stats/random.js';

/** Stored runs repeat only while these numbers stay as they are. */
const PURPOSES = {
  labels: 1,
  folds: 2,
  fold: 3,
  bootstrap: 4,
  model: 5,
  select: 6,
  balance: 7,
  tune: 8,
  learner: 9,
  importance: 10,
  predictor: 11,
};

type Purpose = keyof typeof PURPOSES;

/** Each piece of a run draws from its own stream, so no result depends on what ran before it, or where. */
export function randomFor(seed: number, purpose: Purpose, ...place: number[]): Random {
  return createRandom(seed, PURPOSES[purpose], ...place);
}

/** The streams of one fit of the procedure. */
export type Seeds = (purpose: Purpose, ...place: number[]) => Random;

export function seedsFor(seed: number, fit: 'fold' | 'model', ...placeOfFit: number[]): Seeds {
  return (purpose, ...place) => randomFor(seed, fit, ...placeOfFit, PURPOSES[purpose], ...place);
}

/** The streams of a fit within a fit. */
export function seedsWithin(seeds: Seeds, fit: Purpose, ...placeOfFit: number[]): Seeds {
  return (purpose, ...place) => seeds(fit, ...placeOfFit, PURPOSES[purpose], ...place);
}
