import { sum } from '../../stats/descriptive.js';
import { probabilitiesFromScores } from './class-scores.js';
import { classTotals } from './class-totals.js';
import { columnVariances } from './column-variances.js';
import type { Learner, TrainingSet } from './learner.js';

const { log, max } = Math;

/** Every list in it has one number for each class. Constant columns are left out. */
export interface NaiveBayesState {
  /** The part of the log of prior × likelihood that is the same for every row. */
  baseScores: number[];
  numbers: { column: number; means: number[]; variances: number[] }[];
  categories: { column: number; logOdds: number[] }[];
}

/**
 * Within a class, a number is normal, its variance raised by `varianceSmoothing` × the largest variance of any column,
 * as in scikit-learn. A category's column is Bernoulli with Laplace's correction, since a normal would make a certainty
 * of a category that one class happens to lack.
 */
export const naiveBayes: Learner<NaiveBayesState, { varianceSmoothing: number }> = {
  version: 1,
  settings: {
    varianceSmoothing: { default: 1e-9, min: 1e-12, max: 100, search: { low: 1e-9, high: 1, log: true } },
  },

  fit(training, _, { varianceSmoothing }) {
    const totals = classTotals(training.classOfRow, training.classCount, training.weights);
    const overallVariances = columnVariances(training.inputs);
    const addedVariance = varianceSmoothing * overallVariances.reduce((a, b) => max(a, b));
    const baseScores = totals.map((total) => log(total / sum(totals)));
    const state: NaiveBayesState = { baseScores, numbers: [], categories: [] };

    overallVariances.forEach((overallVariance, column) => {
      if (overallVariance === 0) return;
      const sums = sumByClass(training, column, (value) => value);
      if (isCategory(training, column)) {
        const shares = sums.map((count, k) => (count + 1) / (totals[k] + 2));
        shares.forEach((share, k) => (baseScores[k] += log(1 - share)));
        state.categories.push({ column, logOdds: shares.map((share) => log(share / (1 - share))) });
      } else {
        const means = sums.map((total, k) => total / totals[k]);
        const squares = sumByClass(training, column, (value, k) => (value - means[k]) ** 2);
        const variances = squares.map((total, k) => total / totals[k] + addedVariance);
        variances.forEach((variance, k) => (baseScores[k] -= log(variance) / 2));
        state.numbers.push({ column, means, variances });
      }
    });
    return state;
  },

  predict: ({ baseScores, numbers, categories }, inputs) =>
    probabilitiesFromScores(inputs, baseScores.length, (values, start, scores) => {
      for (let k = 0; k < scores.length; k++) {
        let score = baseScores[k];
        for (const { column, means, variances } of numbers) {
          score -= (values[start + column] - means[k]) ** 2 / (2 * variances[k]);
        }
        for (const { column, logOdds } of categories) score += values[start + column] * logOdds[k];
        scores[k] = score;
      }
    }),
};

/** A number's name may hold "=" too, but once standardised it has values below 0. */
function isCategory({ featureNames, inputs }: TrainingSet, column: number): boolean {
  if (!featureNames[column].includes('=')) return false;
  const { columnCount, values } = inputs;
  for (let at = column; at < values.length; at += columnCount) if (values[at] < 0 || values[at] > 1) return false;
  return true;
}

function sumByClass(training: TrainingSet, column: number, term: (value: number, k: number) => number): number[] {
  const { inputs, classCount, classOfRow, weights } = training;
  const sums = new Array<number>(classCount).fill(0);
  for (let row = 0; row < inputs.rowCount; row++) {
    const k = classOfRow[row];
    sums[k] += weights[row] * term(inputs.values[row * inputs.columnCount + column], k);
  }
  return sums;
}
