import { indexOfLargest, sum } from '../../../stats/descriptive.js';
import type { Inputs, Learner } from '../learner.js';
import { softmax } from '../linear.js';
import { CRITERIA } from './criteria.js';
import { Grower } from './grower.js';
import type { Node } from './node.js';
import { addLeaf, addTree, noTrees, type StoredTrees, sumOfLeaves, voteFor } from './stored-trees.js';

const { exp, log, max } = Math;

/** A tree with less say than this beats guessing only by rounding. */
const LEAST_SAY = 1e-9;

type AdaBoostSettings = { rounds: number; learningRate: number; maxDepth: number };

/** SAMME (Zhu, Zou, Rosset and Hastie, 2009) over Gini trees, which are stumps by default. */
export const adaboost: Learner<StoredTrees, AdaBoostSettings> = {
  version: 1,
  settings: {
    rounds: { default: 50, min: 1, max: 1000, whole: true, search: { low: 10, high: 150, log: true } },
    learningRate: { default: 1, min: 0.001, max: 2, search: { low: 0.1, high: 1, log: true } },
    maxDepth: { default: 1, min: 1, max: 6, whole: true, search: { low: 1, high: 3 } },
  },

  fit(training, random, { rounds, learningRate, maxDepth }) {
    const { inputs, classCount, classOfRow } = training;
    const growth = { criterion: CRITERIA.gini, minLeafRows: 1, maxDepth, columnsPerSplit: Infinity };
    const grower = new Grower(training, growth, random);
    const weights = training.weights.slice();
    const trees = noTrees(classCount);

    for (let round = 0; round < rounds; round++) {
      const root = grower.grow(weights);
      const wrongRows = [...classOfRow.keys()].filter((row) => classBy(root, inputs, row) !== classOfRow[row]);
      // A faultless tree would have an infinite say, so it stands alone, with the error of Laplace's rule of succession.
      if (wrongRows.length === 0) return addVoter(noTrees(classCount), root, sayOf(1 / (weights.length + 2), classCount));

      const say = learningRate * sayOf(sum(wrongRows.map((row) => weights[row])) / sum(weights), classCount);
      if (say < LEAST_SAY) break;
      addVoter(trees, root, say);
      boost(weights, wrongRows, exp(say));
    }
    return trees;
  },

  /** The exponential loss is least where the votes are log probabilities, give or take a constant. */
  predict(trees, inputs) {
    const votes = sumOfLeaves(trees, inputs);
    for (let start = 0; start < votes.length; start += trees.classCount) softmax(votes, start, trees.classCount);
    return votes;
  },
};

function sayOf(error: number, classCount: number): number {
  return log(((1 - error) / error) * (classCount - 1));
}

function addVoter(trees: StoredTrees, root: Node, say: number): StoredTrees {
  addTree(trees, root, (totals) => addLeaf(trees, voteFor(indexOfLargest(totals), trees.classCount, say)));
  return trees;
}

/** The weights average 1 again afterwards, and none fades to 0, from which it could never return. */
function boost(weights: Float64Array, rows: number[], factor: number): void {
  for (const row of rows) weights[row] *= factor;
  const scale = weights.length / sum(weights);
  for (let row = 0; row < weights.length; row++) weights[row] = max(weights[row] * scale, Number.EPSILON);
}

function classBy(root: Node, { columnCount, values }: Inputs, row: number): number {
  let node = root;
  while (node.split) {
    const { column, threshold, below, above } = node.split;
    node = values[row * columnCount + column] <= threshold ? below : above;
  }
  return indexOfLargest(node.totals);
}
