import type { Learner } from './learner.js';
import { logistic } from './logistic.js';
import { majority } from './majority.js';
import { mlCart } from './ml-cart.js';
import { mlLogisticRegression } from './ml-logistic-regression.js';

const LEARNERS = new Map<string, Learner>([
  ['majority', majority],
  ['logistic', logistic],
  ['ml-logistic-regression', mlLogisticRegression],
  ['ml-cart', mlCart],
]);

export const LEARNER_NAMES: readonly string[] = [...LEARNERS.keys()];

export function learnerNamed(name: string): Learner {
  const learner = LEARNERS.get(name);
  if (!learner) throw new Error(`There is no learner named "${name}".`);
  return learner;
}
