import { indexOfLargest, sum } from '../../../stats/descriptive.js';
import type { Random } from '../../../stats/random.js';
import type { Inputs, Learner, TrainingSet } from '../learner.js';
import { softmax } from '../linear.js';
import { CRITERIA } from './criteria.js';
import { Grower } from './grower.js';
import type { Node } from './node.js';
import { addLeaf, addTree, noTrees, type StoredTrees, sumOfLeaves, voteFor } from './stored-trees.js';
import { temperingFactor } from './temper.js';

const { exp, log, max } = Math;
const { EPSILON } = Number;

/** A tree with less say than this beats guessing only by rounding. */
const LEAST_SAY = 1e-9;
/** Stands in for the infinite say of a tree with no errors. Tempering brings it down to what the rows warrant. */
const FAULTLESS_SAY = 20;

type AdaBoostSettings = { rounds: number; learningRate: number; maxDepth: number };

interface Voter {
  root: Node;
  say: number;
}

/**
 * SAMME (Zhu, Zou, Rosset and Hastie, 2009) over Gini trees, which are stumps by default. In theory its votes are log
 * probabilities, give or take a constant. In practice they grow too sure, so all are tempered by one factor.
 */
export const adaboost: Learner<StoredTrees, AdaBoostSettings> = {
  version: 1,
  settings: {
    rounds: { default: 50, min: 1, max: 1000, whole: true, search: { low: 10, high: 150, log: true } },
    learningRate: { default: 1, min: 0.001, max: 2, search: { low: 0.1, high: 1, log: true } },
    maxDepth: { default: 1, min: 1, max: 6, whole: true, search: { low: 1, high: 3 } },
  },

  fit(training, random, settings) {
    const { inputs, classCount } = training;
    const trees = noTrees(classCount);
    for (const { root, say } of boost(training, random, settings)) {
      addTree(trees, root, (totals) => addLeaf(trees, voteFor(indexOfLargest(totals), classCount, say)));
    }
    const factor = temperingFactor(sumOfLeaves(trees, inputs), training);
    return { ...trees, leaves: trees.leaves.map((vote) => factor * vote) };
  },

  predict(trees, inputs) {
    const votes = sumOfLeaves(trees, inputs);
    for (let start = 0; start < votes.length; start += trees.classCount) softmax(votes, start, trees.classCount);
    return votes;
  },
};

function boost(training: TrainingSet, random: Random, { rounds, learningRate, maxDepth }: AdaBoostSettings): Voter[] {
  const { inputs, classCount, classOfRow } = training;
  const growth = {
    criterion: CRITERIA.gini,
    minLeafRows: 1,
    maxDepth,
    columnsPerSplit: Infinity,
    rowsPerSplit: Infinity,
  };
  const grower = new Grower(training, growth, random);
  const rows = [...classOfRow.keys()];
  const weights = training.weights.slice();
  const voters: Voter[] = [];

  while (voters.length < rounds) {
    const root = grower.grow(weights);
    const wrongRows = rows.filter((row) => classBy(root, inputs, row) !== classOfRow[row]);
    if (wrongRows.length === 0) return [{ root, say: FAULTLESS_SAY }];
    const error = sum(wrongRows.map((row) => weights[row])) / sum(weights);
    const say = learningRate * log(((1 - error) / error) * (classCount - 1));
    if (say < LEAST_SAY) break;
    voters.push({ root, say });
    stress(weights, wrongRows, exp(say));
  }
  return voters;
}

/** The weights average 1 again afterwards, and none fades to 0, from which it could never return. */
function stress(weights: Float64Array, rows: number[], factor: number): void {
  for (const row of rows) weights[row] *= factor;
  const scale = weights.length / sum(weights);
  for (let row = 0; row < weights.length; row++) weights[row] = max(weights[row] * scale, EPSILON);
}

function classBy(root: Node, { columnCount, values }: Inputs, row: number): number {
  let node = root;
  while (node.split) {
    const { column, threshold, below, above } = node.split;
    node = values[row * columnCount + column] <= threshold ? below : above;
  }
  return indexOfLargest(node.totals);
}
