import { expect, it } from '@jest/globals';
import { createRandom } from '../stats/random.js';
import { BALANCES } from './balance.js';
import { classTotals } from './learners/class-totals.js';
import { trainingOf } from './learners/spec-support.js';

// The rare class lies in two far-apart pairs. The second column is a category.
const rare = [
  [0, 1],
  [1, 0],
  [100, 1],
  [101, 0],
];
const training = trainingOf(
  [...rare, ...Array.from({ length: 40 }, () => [50, 0])],
  [1, 1, 1, 1, ...Array(40).fill(0)],
);

function addedBy(method: string, settings = {}) {
  const { inputs, classOfRow, participantOfRow } = BALANCES[method].apply(training, createRandom(1), settings, [0]);
  expect(classTotals(classOfRow, 2)).toEqual([40, 40]);
  expect(inputs.values.slice(0, 88)).toEqual(training.inputs.values);
  return [...participantOfRow]
    .slice(44)
    .map((origin, i) => ({ origin, row: [...inputs.values.slice(88 + 2 * i, 90 + 2 * i)] }));
}

it('weighs every class the same, with weights that average 1', () => {
  const { weights } = BALANCES.weights.apply(training, createRandom(1), {}, [0]);
  expect([weights[0], weights[43]]).toEqual([22 / 4, 22 / 40]);
});

it('resamples the rare class up to the common one, each copy under its own participant', () => {
  for (const { origin, row } of addedBy('resample')) expect(row).toEqual(rare[origin]);
});

it('puts each new row of SMOTE between a row and its nearest neighbour, and keeps its category', () => {
  for (const { origin, row } of addedBy('smote', { neighbours: 1 })) {
    expect(Math.abs(row[0] - (origin < 2 ? 0.5 : 100.5))).toBeLessThan(0.5);
    expect(row[1]).toBe(rare[origin][1]);
  }
  expect(addedBy('smote', { neighbours: 3 }).some(({ row }) => row[0] > 2 && row[0] < 99)).toBe(true);
});
