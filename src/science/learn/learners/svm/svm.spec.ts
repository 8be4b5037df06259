import { describe, expect, it } from '@jest/globals';
import { indexOfLargest, mean } from '../../../stats/descriptive.js';
import { createRandom } from '../../../stats/random.js';
import { defaultsOf } from '../../settings.js';
import type { Inputs, TrainingSet } from '../learner.js';
import {
  crossPredict,
  inputsOf,
  largestGap,
  probabilitiesBy,
  readReference,
  referenceSplits,
  trainingOf,
} from '../spec-support.js';
import { classPairs, couple } from './coupling.js';
import { KernelMatrix } from './kernel.js';
import { fitSigmoid, probabilityOf } from './platt.js';
import { decide, svm, type SvmState } from './svm.js';

const fit = (training: TrainingSet, settings = {}) =>
  svm.fit(training, createRandom(1), { ...defaultsOf(svm.settings), ...settings });

const decisionsOf = (state: SvmState, inputs: Inputs) =>
  Array.from({ length: inputs.rowCount }, (_, row) => decide(state, inputs, row));

function normalRows(count: number, columns: number, seed: number): number[][] {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => Array.from({ length: columns }, random.normal));
}

it.each<{ dataset: string; kernel: string; C: number; decision: number[] | number[][] }>(
  JSON.parse(readReference('svm.json')),
)('decides as scikit-learn does on $dataset, $kernel, C $C', ({ dataset, kernel, C, decision }) => {
  const [{ training, test }] = referenceSplits(dataset);
  // With two classes, scikit-learn's sign is for the second.
  const expected = decision.flat().map((value) => (training.classCount === 2 ? -value : value));
  const state = fit(training, { kernel, cost: C, tolerance: 1e-8 });
  expect(largestGap(decisionsOf(state, test).flat(), expected)).toBeLessThan(1e-3);
});

const accuracies = JSON.parse(readReference('cv_accuracy.json'));

describe.each(['linear', 'rbf'])('%s', (kernel) => {
  it.each(['iris', 'wine', 'breast_cancer', 'synth86'])(
    'votes as scikit-learn does over the folds of %s',
    (dataset) => {
      const { predictions } = accuracies[dataset][`svm_${kernel}`];
      const differing = referenceSplits(dataset).flatMap(({ training, test, testRows }) =>
        decisionsOf(fit(training, { kernel }), test).filter((decisions, i) => {
          const votes = new Array(training.classCount).fill(0);
          classPairs(training.classCount).forEach((classes, pair) => votes[classes[decisions[pair] > 0 ? 0 : 1]]++);
          return indexOfLargest(votes) !== Number(predictions[testRows[i]]);
        }),
      );
      expect(differing.length).toBeLessThanOrEqual(1);
    },
  );

  it.each(['iris', 'wine', 'synth86'])('is about as accurate by its probabilities on %s', (dataset) => {
    const { accuracy } = crossPredict(svm, referenceSplits(dataset), { kernel });
    expect(accuracy).toBeGreaterThan(accuracies[dataset][`svm_${kernel}`].accuracy - 0.02);
  });

  it.each([[[0, 1, 2]], [[0, 0, 0]]])('learns from one row of each class, of participants %j', (participants) => {
    const training = { ...trainingOf([[-1], [0], [1]], [0, 1, 2]), participantOfRow: Int32Array.from(participants) };
    expect(probabilitiesBy(svm, training, training.inputs, { kernel, cost: 10 }).map(indexOfLargest)).toEqual([
      0, 1, 2,
    ]);
  });
});

it("scales each row's cost by its weight", () => {
  const rows = Array.from({ length: 24 }, (_, i) => [Math.sin(i), Math.cos(2.3 * i), Number(i % 4 === 0)]);
  const training = {
    ...trainingOf(
      rows,
      rows.map((_, i) => i % 3),
    ),
    weights: Float64Array.from(rows, (_, i) => 1 + (i % 5) / 2),
  };
  const state = fit(training, { cost: 2, gamma: 3, tolerance: 1e-8 });
  // From scikit-learn 1.8's SVC(C=2, gamma=1) with these sample weights.
  const expected = [-0.41485, 0.06419, 0.10101, 1.23099, 1.00188, 1.02298];
  expect(
    largestGap(
      decisionsOf(
        state,
        inputsOf([
          [0.5, -1, 1],
          [-0.3, 0.2, 0],
        ]),
      ).flat(),
      expected,
    ),
  ).toBeLessThan(1e-4);
});

it('gains no confidence from recognising participants whose rows repeat', () => {
  const people = normalRows(40, 10, 1);
  const participants = Array.from({ length: 200 }, (_, row) => row % 40);
  const training = trainingOf(
    participants.map((person) => people[person]),
    participants.map((person) => person % 2),
  );
  const confidence = (set: TrainingSet) => mean(probabilitiesBy(svm, set, inputsOf(people)).map((p) => Math.max(...p)));
  expect(confidence(training)).toBeGreaterThan(0.95);
  expect(confidence({ ...training, participantOfRow: Int32Array.from(participants) })).toBeLessThan(0.8);
});

it('lowers a cost that it cannot solve for in time, and still finds the boundary', () => {
  const rows = normalRows(400, 10, 2).map(([x, ...rest], i) => [x + (i % 2), ...rest]);
  const state = fit(
    trainingOf(
      rows,
      rows.map((_, i) => i % 2),
    ),
    { kernel: 'linear', cost: 1000 },
  );
  expect(state.costs[0]).toBeLessThan(1000);
  expect(-state.vectors[0] / Math.hypot(...state.vectors)).toBeGreaterThan(0.85);
});

it('forgets the oldest rows of the kernel when its cache is full', () => {
  const matrix = new KernelMatrix({ name: 'linear' }, inputsOf([[1], [2], [3]]), 2 * 3 * 4);
  const [first, second] = [0, 1, 2].map((row) => matrix.row(row));
  expect(matrix.row(1)).toBe(second);
  expect(matrix.row(0)).not.toBe(first);
  expect([...matrix.row(0)]).toEqual([1, 2, 3]);
});

describe("Platt's scaling", () => {
  const heldOut = (decision: number, positive: boolean, weight: number) => ({ decision, positive, weight });

  it('meets the softened targets, counting weights as rows', () => {
    const sigmoid = fitSigmoid([heldOut(2, true, 8), heldOut(-2, false, 3)]);
    expect(probabilityOf(sigmoid, 2)).toBeCloseTo(9 / 10, 2);
    expect(probabilityOf(sigmoid, -2)).toBeCloseTo(1 / 5, 2);
  });

  it('gives about the shares of the classes, in the same order, when decisions point the wrong way', () => {
    const sigmoid = fitSigmoid([heldOut(-1, true, 20), heldOut(1, false, 80)]);
    expect(probabilityOf(sigmoid, 1)).toBeGreaterThan(probabilityOf(sigmoid, -1));
    expect(probabilityOf(sigmoid, 0)).toBeCloseTo(0.2, 2);
  });
});

describe('coupling', () => {
  it.each([[[0.3, 0.7]], [[0.1, 0.2, 0.3, 0.4]], [[1, 0, 1e-9]]])('recovers %j from its pairs', (p) => {
    const ofFirst = classPairs(p.length).map(([first, second]) => p[first] / (p[first] + p[second]));
    expect(largestGap(couple(ofFirst, p.length), p)).toBeLessThan(1e-8);
  });

  it('is even among classes that beat each other in a ring', () => {
    expect(largestGap(couple([1, 0, 1], 3), [1 / 3, 1 / 3, 1 / 3])).toBeLessThan(1e-12);
  });
});
