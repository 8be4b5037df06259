import { classTotals } from './class-totals.js';
import type { Learner } from './learner.js';

/** Answers with the classes' shares of the training rows. It ignores weights, under which no class is the majority. */
export const majority: Learner<{ shares: number[] }> = {
  version: 1,
  settings: {},

  fit: ({ classOfRow, classCount }) => ({
    shares: classTotals(classOfRow, classCount).map((rows) => rows / classOfRow.length),
  }),

  predict({ shares }, { rowCount }) {
    const probabilities = new Float64Array(rowCount * shares.length);
    for (let row = 0; row < rowCount; row++) probabilities.set(shares, row * shares.length);
    return probabilities;
  },
};
