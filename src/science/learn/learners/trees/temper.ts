import { classTotals } from '../class-totals.js';
import type { TrainingSet } from '../learner.js';
import { softmax } from '../linear.js';

const HALVINGS = 12;

/**
 * The factor, between 0 and 1, under which the softmax of the training rows' `votes` has the least log loss. As in Platt
 * (1999), a row whose class weighs n in all is taken to be of another class one time in n + 2, so that votes which
 * separate the rows perfectly are still not certain.
 */
export function temperingFactor(votes: Float64Array, { classCount, classOfRow, weights }: TrainingSet): number {
  const doubts = classTotals(classOfRow, classCount, weights).map((weight) => 1 / (weight + 2));
  const probabilities = new Float64Array(classCount);

  const slopeOfLoss = (factor: number): number => {
    let slope = 0;
    for (let row = 0, start = 0; row < weights.length; row++, start += classCount) {
      for (let k = 0; k < classCount; k++) probabilities[k] = factor * votes[start + k];
      softmax(probabilities, 0, classCount);
      const doubt = doubts[classOfRow[row]];
      for (let k = 0; k < classCount; k++) {
        const target = k === classOfRow[row] ? 1 - doubt : doubt / (classCount - 1);
        slope += weights[row] * (probabilities[k] - target) * votes[start + k];
      }
    }
    return slope;
  };

  let factor = 0.5;
  for (let halving = 0, step = 0.25; halving < HALVINGS; halving++, step /= 2) {
    factor += slopeOfLoss(factor) > 0 ? -step : step;
  }
  return factor;
}
