import type { Inputs } from './learner.js';
import { softmax } from './linear.js';

/** Writes the score of each class for the row whose values begin at `start`. */
export type RowScorer = (values: Float64Array, start: number, scores: Float64Array) => void;

/** Two classes share one function, as in `logistic`: it scores the second, and the first stays at 0. */
export function firstScoredClass(classCount: number): number {
  return classCount === 2 ? 1 : 0;
}

/** The softmax of each row's scores, row after row. */
export function probabilitiesFromScores(inputs: Inputs, classCount: number, scoreRow: RowScorer): Float64Array {
  const { rowCount, columnCount, values } = inputs;
  const probabilities = new Float64Array(rowCount * classCount);
  const scores = new Float64Array(classCount);
  for (let row = 0; row < rowCount; row++) {
    scoreRow(values, row * columnCount, scores);
    softmax(scores, 0, classCount);
    probabilities.set(scores, row * classCount);
  }
  return probabilities;
}

/** Returns `weight` × −log p(true class), and replaces each score by the derivative of that loss with respect to it. */
export function crossEntropy(scores: Float64Array, trueClass: number, weight: number): number {
  const trueScore = scores[trueClass];
  const loss = softmax(scores, 0, scores.length) - trueScore;
  scores[trueClass] -= 1;
  for (let k = 0; k < scores.length; k++) scores[k] *= weight;
  return weight * loss;
}
