// The learners that can combine columns: poly2, fm and mlp.
import { describe, expect, it, jest } from '@jest/globals';
import { indexOfLargest, mean, sum } from '../../stats/descriptive.js';
import { createRandom } from '../../stats/random.js';
import { type Trainable, trainByAdam } from './adam.js';
import { fm, trainableMachine } from './fm.js';
import type { Learner } from './learner.js';
import { mlp, trainableNetwork } from './mlp.js';
import { poly2 } from './poly2.js';
import {
  crossPredict,
  inputsOf,
  largestGap,
  probabilitiesBy,
  readReference,
  referenceSplits,
  trainingOf,
} from './spec-support.js';

const normals = (count: number, ...seed: number[]) => Array.from({ length: count }, createRandom(...seed).normal);
const normalRows = (count: number, columns: number, seed: number) =>
  Array.from({ length: count }, (_, row) => normals(columns, seed, row));

const wavyRows = Array.from({ length: 24 }, (_, i) => [Math.sin(i), Math.cos(2.3 * i), Number(i % 4 === 0)]);
const weighted = (rows: number[][], classCount: number) => ({
  ...trainingOf(
    rows,
    rows.map((_, i) => i % classCount),
  ),
  weights: Float64Array.from(rows, (_, i) => 1 + (i % 5) / 2),
});

describe.each<[string, Learner]>([
  ['poly2', poly2],
  ['fm', fm],
  ['mlp', mlp],
])('%s', (_, learner) => {
  it.each([200, 2500])('learns an exclusive or beside idle columns from %d rows', (rowCount) => {
    const classOf = (row: number[]) => Number(row[0] * row[3] < 0);
    const [rows, newRows] = [normalRows(rowCount, 5, 1), normalRows(300, 5, 2)];
    const probabilities = probabilitiesBy(learner, trainingOf(rows, rows.map(classOf)), inputsOf(newRows));
    expect(mean(newRows.map((row, i) => Number(indexOfLargest(probabilities[i]) === classOf(row))))).toBeGreaterThan(
      0.85,
    );
  });

  it('learns an exclusive or of two categories', () => {
    const rows = Array.from({ length: 60 }, (_, i) => [i & 1, 1 - (i & 1), (i >> 1) & 1, 1 - ((i >> 1) & 1)]);
    const training = trainingOf(
      rows,
      rows.map((row) => row[0] ^ row[2]),
    );
    expect(probabilitiesBy(learner, training, inputsOf(rows.slice(0, 4))).map(indexOfLargest)).toEqual([0, 1, 1, 0]);
  });

  it('ignores a column that was always 0', () => {
    const training = weighted(
      wavyRows.map((row) => [...row, 0]),
      3,
    );
    const [near, far] = probabilitiesBy(learner, training, inputsOf([0, 100].map((x) => [1, 1, 0, x])));
    expect(largestGap(far, near)).toBeLessThan(1e-9);
  });
});

// From scikit-learn 1.8: PolynomialFeatures(2, interaction_only=True), then LogisticRegression(C=2) with the weights.
it.each([
  [2, [0.6741, 0.3259, 0.29595, 0.70405]],
  [3, [0.30876, 0.36875, 0.32249, 0.31748, 0.31441, 0.36811]],
])('poly2 matches scikit-learn with %d classes', (classCount, expected) => {
  const inputs = inputsOf([
    [0.5, -1, 1],
    [-0.3, 0.2, 0],
  ]);
  const probabilities = probabilitiesBy(poly2, weighted(wavyRows, classCount), inputs, { ridge: 0.5 });
  expect(largestGap(probabilities.flat(), expected)).toBeLessThan(2e-4);
});

it('fm scores a row as its definition says', () => {
  const [intercept, slopes, loadings] = [
    0.3,
    [1, -2, 0.5],
    [
      [0.2, -0.4, 1],
      [0.7, 0.1, -0.3],
    ],
  ];
  const row = [0.5, -1, 2];
  let score = intercept + sum(slopes.map((slope, i) => slope * row[i]));
  for (const [i, j] of [
    [0, 1],
    [0, 2],
    [1, 2],
  ])
    score += sum(loadings.map((of) => of[i] * of[j])) * row[i] * row[j];
  const machine = { columnCount: 3, classCount: 2, factors: 2, parameters: [intercept, ...slopes, ...loadings.flat()] };
  expect(fm.predict(machine, inputsOf([row]))[1]).toBeCloseTo(1 / (1 + Math.exp(-score)), 12);
});

describe.each([2, 3])('with %d classes', (classCount) => {
  const training = weighted(normalRows(12, 5, 3), classCount);

  function expectLossAndGradient({ parameters, loss }: Trainable, predict: () => Float64Array): void {
    const rows = [...training.classOfRow.keys()];
    const byDefinition = () => {
      const p = predict();
      return sum(rows.map((row) => -training.weights[row] * Math.log(p[row * classCount + training.classOfRow[row]])));
    };
    const gradient = new Float64Array(parameters.length);
    expect(loss(rows, gradient)).toBeCloseTo(byDefinition(), 9);
    const slopes = parameters.map((value, i) => {
      const [above, below] = [1e-6, -1e-6].map((shift) => {
        parameters[i] = value + shift;
        return byDefinition();
      });
      parameters[i] = value;
      return (above - below) / 2e-6;
    });
    expect(largestGap(gradient, slopes)).toBeLessThan(1e-5);
  }

  it('mlp follows the gradient of the weighted loss, and spares its biases the ridge', () => {
    const network = { columnCount: 5, hiddenUnits: 2, classCount, parameters: normals(2 * 6 + classCount * 3, 4) };
    const model = trainableNetwork(network, training, 7);
    expectLossAndGradient(model, () => mlp.predict(network, training.inputs));
    expect(model.ridges.join('')).toBe('077777'.repeat(2) + '077'.repeat(classCount));
  });

  it('fm follows the gradient of the weighted loss, and spares its intercepts the ridge', () => {
    const scored = classCount === 2 ? 1 : classCount;
    const machine = { columnCount: 5, factors: 2, classCount, parameters: normals(scored * 16, 5) };
    const model = trainableMachine(machine, training, { ridge: 7, factorRidge: 3 / Math.sqrt(12 * 5) });
    expectLossAndGradient(model, () => fm.predict(machine, training.inputs));
    expect(model.ridges.map(Math.round).join('')).toBe('0777773333333333'.repeat(scored));
  });
});

const accuracies = JSON.parse(readReference('cv_accuracy.json'));

it.each(['iris', 'wine', 'breast_cancer', 'synth86'])('mlp is as accurate as scikit-learn on %s', (dataset) => {
  const allowance = dataset === 'synth86' ? 0.06 : 0.03;
  expect(crossPredict(mlp, referenceSplits(dataset)).accuracy).toBeGreaterThan(
    accuracies[dataset].mlp32.min - allowance,
  );
});

describe('Adam', () => {
  /** Each row's loss is half the square of the parameter's distance from 2 or 4. */
  const meanOfRows = (rowCount: number, ridge: number): Trainable => {
    const parameters = [0];
    const loss = (rows: number[], gradient: Float64Array) => {
      const errors = rows.map((row) => parameters[0] - (row < rowCount / 2 ? 2 : 4));
      gradient[0] += sum(errors);
      return sum(errors.map((error) => (error * error) / 2));
    };
    return { rowCount, parameters, ridges: Float64Array.of(ridge), loss };
  };

  it('weighs the ridge against the sum over all rows, not over a batch', () => {
    const model = meanOfRows(1000, 500);
    trainByAdam(model, { learningRate: 0.05, epochs: 100 }, createRandom(1));
    expect(model.parameters[0]).toBeCloseTo(3000 / 1500, 1);
  });

  it('takes no more steps for ten times the rows', () => {
    const [few, many] = [2000, 20_000].map((rowCount) => {
      const model = meanOfRows(rowCount, 0);
      const loss = jest.fn(model.loss);
      trainByAdam({ ...model, loss }, { learningRate: 0.001, epochs: 20 }, createRandom(1));
      return loss.mock.calls.length;
    });
    expect(many).toBe(few);
  });
});
