import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { DecisionTreeClassifier } from 'ml-cart';
import LogisticRegression from 'ml-logistic-regression';
import { Matrix } from 'ml-matrix';
import { indexOfLargest, mean } from '../../stats/descriptive.js';
import { createRandom } from '../../stats/random.js';
import { encode, fitEncoders } from '../encoding.js';
import { defaultsOf } from '../settings.js';
import { datasetOf } from '../spec-support.js';
import { allRows, pick, tableOf } from '../table.js';
import type { Inputs, Learner, TrainingSet } from './learner.js';
import { logistic } from './logistic.js';
import { mlCart } from './ml-cart.js';
import { mlLogisticRegression } from './ml-logistic-regression.js';

interface Case {
  dataset: string;
  ridge: number;
  weighted: boolean;
  coef: number[][];
  intercept: number[];
  proba: number[][];
}

const read = (file: string) => readFileSync(new URL(`../../../../test/reference/${file}`, import.meta.url), 'utf8');

/** Standardised by our own encoders, and split as the reference is: fold 0 is the test. */
function load(name: string, weighted = false): { training: TrainingSet; test: Inputs } {
  const lines = read(`${name}.csv`).trim().split('\n').slice(1);
  const cells = lines.map((line) => line.split(',').map(Number));
  const table = tableOf(
    datasetOf(cells.map((row, participant) => ({ participant, values: row.slice(0, -2), classIndex: row.at(-2)! }))),
  );
  const rows = allRows(table).filter((row) => cells[row].at(-1) !== 0);
  const testRows = allRows(table).filter((row) => cells[row].at(-1) === 0);
  const encoders = fitEncoders(table, rows);
  return {
    training: {
      inputs: encode(encoders, table.columns, rows),
      featureNames: table.columns.map((column) => column.name),
      classCount: table.classCount,
      classOfRow: pick(table.classOfRow, rows),
      weights: Float64Array.from(rows, (_, i) => (weighted ? 1 + (i % 3) : 1)),
      participantOfRow: Int32Array.from(rows),
      recordingOfRow: Int32Array.from(rows),
    },
    test: encode(encoders, table.columns, testRows),
  };
}

const largestGap = (actual: ArrayLike<number>, expected: number[]) =>
  actual.length === expected.length ? Math.max(...expected.map((value, i) => Math.abs(value - actual[i]))) : Infinity;

const rowsOf = ({ rowCount, columnCount, values }: Inputs) =>
  Matrix.from1DArray(rowCount, columnCount, values).to2DArray();

function classesBy(learner: Learner, training: TrainingSet, inputs: Inputs): number[] {
  const probabilities = learner.predict(learner.fit(training, createRandom(1), defaultsOf(learner.settings)), inputs);
  return rowsOf({ ...inputs, columnCount: training.classCount, values: probabilities }).map(indexOfLargest);
}

const agreement = (a: number[], b: number[]) => mean(a.map((k, i) => Number(k === b[i])));

it.each(JSON.parse(read('logistic.json')) as Case[])(
  'logistic matches scikit-learn on $dataset, ridge $ridge, weighted $weighted',
  ({ dataset, ridge, weighted, coef, intercept, proba }) => {
    const { training, test } = load(dataset, weighted);
    const fitted = logistic.fit(training, createRandom(1), { ridge });
    expect(largestGap(fitted.coefficients.flat(), coef.flat())).toBeLessThan(1e-4);
    expect(largestGap(fitted.intercepts, intercept)).toBeLessThan(1e-4);
    expect(largestGap(logistic.predict(fitted, test), proba.flat())).toBeLessThan(1e-5);
  },
);

describe.each(['iris', 'wine'])('on %s', (name) => {
  const { training } = load(name);
  const { inputs, classOfRow } = training;

  it('the ml-logistic-regression package agrees with its adapter, and with logistic', () => {
    const rows = new Matrix(rowsOf(inputs).map((row) => [...row, 1]));
    const regression = new LogisticRegression({ numSteps: 500, learningRate: 0.008 });
    regression.train(rows, Matrix.columnVector([...classOfRow]));
    const expected = regression.predict(rows);
    expect(agreement(classesBy(mlLogisticRegression, training, inputs), expected)).toBeGreaterThan(0.98);
    expect(agreement(classesBy(logistic, training, inputs), expected)).toBeGreaterThan(0.95);
  });

  it('the ml-cart package agrees with its adapter, and with logistic', () => {
    const classifier = new DecisionTreeClassifier({ maxDepth: 6, minNumSamples: 5, gainThreshold: 0.01 });
    classifier.train(rowsOf(inputs), [...classOfRow]);
    const expected = classifier.predict(rowsOf(inputs));
    expect(agreement(classesBy(mlCart, training, inputs), expected)).toBeGreaterThan(0.97);
    expect(agreement(classesBy(logistic, training, inputs), expected)).toBeGreaterThan(0.93);
  });
});
