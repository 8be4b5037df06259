import { describe, expect, it } from '@jest/globals';
import { indexOfLargest, sum } from '../../stats/descriptive.js';
import type { Dataset } from '../dataset.js';
import { datasetOf, modelOf, predictOne as predict, simulate, throughStorage } from '../spec-support.js';
import { LEARNER_NAMES } from './registry.js';

const threeClasses = simulate({
  participants: 45,
  rowsEach: 1,
  features: 2,
  signal: 8,
  classOf: (person) => person % 3,
});

const fitWith = (learner: string, dataset: Dataset, balance = 'weights') =>
  modelOf(dataset, { learners: [learner], balance });

function expectProbabilities(probabilities: number[], classCount: number): void {
  expect(probabilities).toHaveLength(classCount);
  expect(Math.min(...probabilities)).toBeGreaterThanOrEqual(0);
  expect(sum(probabilities)).toBeCloseTo(1, 12);
}

describe.each([...LEARNER_NAMES])('%s', (learner) => {
  it('gives the same model again, and the same answers once stored', () => {
    const model = fitWith(learner, threeClasses);
    expect(fitWith(learner, threeClasses)).toEqual(model);
    const stored = throughStorage(model);
    expect(stored).toEqual(model);
    for (const { values } of threeClasses.rows) expect(predict(stored, values)).toEqual(predict(model, values));
    expect(stored).toEqual(throughStorage(model));
  });

  it('gives probabilities with constant, empty and text features, for missing, unseen and absurd values', () => {
    const rows = threeClasses.rows.map(({ values, classIndex }, participant) => ({
      participant,
      classIndex,
      values: [participant % 5 ? values[0] : null, 0.1, null, ['red', 'green', null][participant % 3]],
    }));
    const model = fitWith(learner, datasetOf(rows));
    for (const values of [rows[1].values, [null, null, null, null], [1e308, -1e308, 3, 'blue']]) {
      expectProbabilities(predict(model, values), 3);
    }
  });

  it('gives probabilities when no feature varies', () => {
    const rows = [0, 1, 0, 1, 0, 1, 0, 1].map((classIndex, participant) => ({ participant, classIndex, values: [7] }));
    expect(predict(fitWith(learner, datasetOf(rows)), [7])).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
  });

  it.each([[[0, 2]], [[1]]])('gives 0 to the classes it never saw, having seen %j', (seen) => {
    const rows = threeClasses.rows.filter((row) => seen.includes(row.classIndex));
    const probabilities = predict(fitWith(learner, { ...threeClasses, rows }), [8, 0]);
    expectProbabilities(probabilities, 3);
    expect(probabilities.map((probability) => probability > 0)).toEqual([0, 1, 2].map((k) => seen.includes(k)));
  });
});

describe.each(LEARNER_NAMES.filter((name) => name !== 'majority' && name !== 'clicks'))('%s', (learner) => {
  it('learns classes that lie far apart', () => {
    const model = fitWith(learner, threeClasses);
    expect([0, 8, 16].map((x) => indexOfLargest(predict(model, [x, 0])))).toEqual([0, 1, 2]);
  });

  it('learns from a category', () => {
    const rows = Array.from({ length: 30 }, (_, i) => ({
      participant: i,
      classIndex: i % 2,
      values: [i % 2 ? 'a' : 'b'],
    }));
    expect(predict(fitWith(learner, datasetOf(rows)), ['a'])[1]).toBeGreaterThan(0.8);
  });

  it('treats a rare class as equally likely only when asked to balance', () => {
    // The feature says nothing, and one row in five is of the second class.
    const rows = Array.from({ length: 100 }, (_, i) => ({
      participant: i,
      classIndex: i < 20 ? 1 : 0,
      values: [i % 2],
    }));
    const chance = (balance: string) => predict(fitWith(learner, datasetOf(rows), balance), [1])[1];
    expect(chance('none')).toBeCloseTo(0.2, 1);
    for (const balance of ['weights', 'resample', 'smote']) expect(Math.abs(chance(balance) - 0.5)).toBeLessThan(0.1);
  });
});

it('majority answers with the shares of the classes, whatever the balance', () => {
  const rows = [0, 1, 1, 1].map((classIndex, participant) => ({ participant, classIndex, values: [participant] }));
  for (const balance of ['weights', 'smote'])
    expect(predict(fitWith('majority', datasetOf(rows), balance), [0])).toEqual([0.25, 0.75]);
});
