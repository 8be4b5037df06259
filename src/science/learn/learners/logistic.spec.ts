import { expect, it } from '@jest/globals';
import { sum } from '../../stats/descriptive.js';
import { createRandom } from '../../stats/random.js';
import type { TrainingSet } from './learner.js';
import { fitLogistic, logistic } from './logistic.js';
import { quickExp } from './quick-exp.js';
import { trainingOf } from './spec-support.js';

/** Weighted rows whose first column tells the classes apart, and whose last two are a copy of it and a constant. */
function awkward(rowCount: number, columnCount: number, classCount: number, gap: number): TrainingSet {
  const random = createRandom(rowCount, columnCount, classCount);
  const classes = Array.from({ length: rowCount }, (_, row) => row % classCount);
  const rows = classes.map((k) => {
    const telling = gap * k + random.normal();
    return [telling, ...Array.from({ length: columnCount - 3 }, () => random.normal()), telling, 0];
  });
  return { ...trainingOf(rows, classes), weights: Float64Array.from(classes, () => 0.5 + random.next()) };
}

it.each([
  ['two classes', 60, 5, 2, 1, 1],
  ['three classes', 60, 6, 3, 1, 1],
  ['five classes and many rows', 1500, 7, 5, 0.5, 1],
  ['eight classes', 200, 30, 8, 1, 1],
  ['more columns than rows', 20, 50, 3, 1, 1],
  ['far more columns than rows', 30, 400, 4, 1, 1],
  ['classes far apart, hardly penalised', 40, 4, 4, 100, 1e-4],
  ['two classes far apart, hardly penalised', 40, 3, 2, 100, 1e-4],
  ['a crushing penalty', 40, 8, 3, 1, 1e6],
])('logistic stops where its objective is flat, with %s', (_, rowCount, columnCount, classCount, gap, ridge) => {
  const training = awkward(rowCount, columnCount, classCount, gap);
  const { inputs, classOfRow, weights } = training;
  const fitted = fitLogistic(training, ridge);
  const probabilities = logistic.predict(fitted, inputs);

  const slopes = fitted.coefficients.flatMap((coefficients, position) => {
    const k = classCount === 2 ? 1 : position;
    const errors = weights.map(
      (weight, row) => weight * (probabilities[row * classCount + k] - Number(classOfRow[row] === k)),
    );
    const byColumn = coefficients.map(
      (coefficient, j) =>
        ridge * coefficient + sum(errors.map((error, row) => error * inputs.values[row * columnCount + j])),
    );
    return [...byColumn, sum(errors)];
  });
  expect(Math.max(...slopes.map(Math.abs)) / rowCount).toBeLessThan(rowCount > 1000 ? 1e-4 : 1e-5);
});

it('quickExp is Math.exp to within rounding, inside its table and beyond', () => {
  const xs = Array.from({ length: 20_001 }, (_, i) => (i - 10_000) * 0.00347);
  const errors = [...xs, -32, 32, -31.9999, 31.9999, -700, 700].map((x) => Math.abs(quickExp(x) / Math.exp(x) - 1));
  expect(Math.max(...errors)).toBeLessThan(1e-15);
  expect([-Infinity, Infinity, NaN].map(quickExp)).toEqual([0, Infinity, NaN]);
});
