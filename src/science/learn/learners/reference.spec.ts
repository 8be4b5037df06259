import { describe, expect, it } from '@jest/globals';
import { DecisionTreeClassifier } from 'ml-cart';
import LogisticRegression from 'ml-logistic-regression';
import { Matrix } from 'ml-matrix';
import { indexOfLargest, mean } from '../../stats/descriptive.js';
import { createRandom } from '../../stats/random.js';
import type { Inputs, Learner, TrainingSet } from './learner.js';
import { logistic } from './logistic.js';
import { majority } from './majority.js';
import { mlCart } from './ml-cart.js';
import { mlLogisticRegression } from './ml-logistic-regression.js';
import {
  crossPredict,
  largestGap,
  probabilitiesBy,
  readReference,
  REFERENCE_DATASETS,
  referenceSplits,
} from './spec-support.js';

interface Case {
  dataset: string;
  ridge: number;
  weighted: boolean;
  coef: number[][];
  intercept: number[];
  proba: number[][];
}

type CrossPredictions = Record<string, Record<'logistic' | 'majority', { predictions: string }>>;

const splitsOf = Object.fromEntries(REFERENCE_DATASETS.map((name) => [name, referenceSplits(name)]));

const rowsOf = ({ rowCount, columnCount, values }: Inputs) =>
  Matrix.from1DArray(rowCount, columnCount, values).to2DArray();

const classesBy = (learner: Learner, training: TrainingSet, inputs: Inputs) =>
  probabilitiesBy(learner, training, inputs).map(indexOfLargest);

const agreement = (a: number[], b: number[]) => mean(a.map((k, i) => Number(k === b[i])));

it.each(JSON.parse(readReference('logistic.json')) as Case[])(
  'logistic matches scikit-learn on $dataset, ridge $ridge, weighted $weighted',
  ({ dataset, ridge, weighted, coef, intercept, proba }) => {
    const { training, test } = splitsOf[dataset][0];
    const weights = training.weights.map((_, row) => (weighted ? 1 + (row % 3) : 1));
    const fitted = logistic.fit({ ...training, weights }, createRandom(1), { ridge });
    expect(largestGap(fitted.coefficients.flat(), coef.flat())).toBeLessThan(1e-4);
    expect(largestGap(fitted.intercepts, intercept)).toBeLessThan(1e-4);
    expect(largestGap(logistic.predict(fitted, test), proba.flat())).toBeLessThan(1e-5);
  },
);

it.each(REFERENCE_DATASETS)('logistic and majority give the out-of-fold classes of scikit-learn on %s', (name) => {
  const expected = (JSON.parse(readReference('cv_accuracy.json')) as CrossPredictions)[name];
  expect(crossPredict(logistic, splitsOf[name]).classes.join('')).toBe(expected.logistic.predictions);
  expect(crossPredict(majority, splitsOf[name]).classes.join('')).toBe(expected.majority.predictions);
});

describe.each(['iris', 'wine'])('on %s', (name) => {
  const { training } = splitsOf[name][0];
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
