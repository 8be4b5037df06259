import { groupBy } from '../../collections.js';
import type { Random } from '../../stats/random.js';
import { fitTypes, type StoredTypes, withTypes } from './branched-forest-types.js';
import { classTotals } from './class-totals.js';
import type { Inputs, Learner, TrainingSet } from './learner.js';
import { takeInputs, takeRows } from './take-rows.js';
import { CRITERIA } from './trees/criteria.js';
import { forest } from './trees/forest.js';
import { Grower } from './trees/grower.js';
import { addLeaf, addTree, noTrees, sharesOf, type StoredTrees, sumOfLeaves } from './trees/stored-trees.js';

const { ceil, max } = Math;

type BranchSettings = { branchDepth: number; minBranchRows: number; minBranchShare: number };
type BranchedSettings = Parameters<typeof forest.fit>[2] & BranchSettings & { maxTypes: number };

interface BranchedForest {
  types: StoredTypes | null;
  /** One tree, whose leaves each hold a position in `branches`. */
  trunk: StoredTrees;
  branches: { trees: StoredTrees; rowCount: number }[];
  /** Of the classes, in the whole training set. */
  shares: number[];
}

/**
 * After Song et al. (2019). User types join the inputs, a shallow tree splits the rows, and each of its branches has a
 * random forest of its own.
 */
export const branchedForest: Learner<BranchedForest, BranchedSettings> = {
  version: 1,
  settings: {
    ...forest.settings,
    branchDepth: { default: 2, min: 1, max: 4, whole: true, search: { low: 1, high: 3 } },
    minBranchRows: { default: 50, min: 5, max: 100_000, whole: true },
    minBranchShare: { default: 0.2, min: 0.01, max: 0.5, search: { low: 0.1, high: 0.4 } },
    maxTypes: { default: 5, min: 1, max: 10, whole: true },
  },

  fit(given, random, settings) {
    const types = fitTypes(given, settings.maxTypes, random);
    const typeNames = Array.from({ length: types?.count ?? 0 }, (_, type) => `type=${type + 1}`);
    const training = { ...given, inputs: withTypes(given.inputs, types), featureNames: [...given.featureNames, ...typeNames] };
    const trunk = growTrunk(training, random, settings);
    const branches: BranchedForest['branches'] = [];
    for (const [branch, rows] of rowsOfBranches(trunk, training.inputs)) {
      // The least leaf stays a share of all rows, so that the forests together are no larger than one.
      const minLeafShare = (settings.minLeafShare * training.inputs.rowCount) / rows.length;
      const trees = forest.fit(takeRows(training, rows), random, { ...settings, minLeafShare });
      branches[branch] = { trees, rowCount: rows.length };
    }
    return { types, trunk, branches, shares: sharesOf(classTotals(given.classOfRow, given.classCount, given.weights)) };
  },

  predict({ types, trunk, branches, shares }, given) {
    const inputs = withTypes(given, types);
    const classCount = shares.length;
    const probabilities = new Float64Array(inputs.rowCount * classCount);
    for (const [branch, rows] of rowsOfBranches(trunk, inputs)) {
      const { trees, rowCount } = branches[branch];
      const own = forest.predict(trees, takeInputs(inputs, rows));
      // One more row, shared among the classes as all rows are, keeps a branch from ruling out a class that it lacks.
      rows.forEach((row, i) => {
        for (let k = 0; k < classCount; k++) {
          probabilities[row * classCount + k] = (rowCount * own[i * classCount + k] + shares[k]) / (rowCount + 1);
        }
      });
    }
    return probabilities;
  },
};

function growTrunk(training: TrainingSet, random: Random, settings: BranchSettings): StoredTrees {
  const growth = {
    criterion: CRITERIA.gini,
    minLeafRows: max(settings.minBranchRows, ceil(settings.minBranchShare * training.inputs.rowCount)),
    maxDepth: settings.branchDepth,
    columnsPerSplit: Infinity,
    rowsPerSplit: Infinity,
  };
  const trunk = noTrees(1);
  addTree(trunk, new Grower(training, growth, random).grow(training.weights), () => addLeaf(trunk, [trunk.leaves.length]));
  return trunk;
}

function rowsOfBranches(trunk: StoredTrees, inputs: Inputs): Map<number, number[]> {
  const branchOfRow = sumOfLeaves(trunk, inputs);
  return groupBy([...branchOfRow.keys()], (row) => branchOfRow[row]);
}
