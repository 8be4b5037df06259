import { groupBy } from '../../collections.js';
import type { Random } from '../../stats/random.js';
import { fitTypes, type StoredTypes, withTypes } from './branched-forest-types.js';
import type { Inputs, Learner, TrainingSet } from './learner.js';
import { takeInputs, takeRows } from './take-rows.js';
import { CRITERIA } from './trees/criteria.js';
import { forest } from './trees/forest.js';
import { Grower } from './trees/grower.js';
import { addLeaf, addTree, noTrees, type StoredTrees, sumOfLeaves } from './trees/stored-trees.js';

const { ceil, max } = Math;

type BranchSettings = { branchDepth: number; minBranchRows: number; minBranchShare: number };
type BranchedSettings = Parameters<typeof forest.fit>[2] & BranchSettings & { maxTypes: number };

interface BranchedForest {
  types: StoredTypes | null;
  /** One tree, whose leaves each hold a position in `branches`. */
  trunk: StoredTrees;
  branches: StoredTrees[];
  ofAllRows: StoredTrees;
}

/**
 * After Song et al. (2019). User types join the inputs, a shallow tree splits the rows, and each of its branches has a
 * random forest of its own. Its answer is averaged with that of a forest of all rows: alone, a branch cannot mend a row
 * that the tree sent the wrong way, and rules out any class that it lacks.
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
    const training = {
      ...given,
      inputs: withTypes(given.inputs, types),
      featureNames: [...given.featureNames, ...typeNames],
    };
    const trunk = growTrunk(training, random, settings);
    // Half of the trees on each side of the blend, so that it costs as much as one forest.
    const half = { ...settings, trees: ceil(settings.trees / 2) };
    const branches: StoredTrees[] = [];
    for (const [branch, rows] of rowsOfBranches(trunk, training.inputs)) {
      // The least leaf stays a share of all rows, which bounds the size of the stored model.
      const minLeafShare = (settings.minLeafShare * training.inputs.rowCount) / rows.length;
      branches[branch] = forest.fit(takeRows(training, rows), random, { ...half, minLeafShare });
    }
    return { types, trunk, branches, ofAllRows: forest.fit(training, random, half) };
  },

  predict({ types, trunk, branches, ofAllRows }, given) {
    const inputs = withTypes(given, types);
    const { classCount } = ofAllRows;
    const sums = forest.predict(ofAllRows, inputs);
    for (const [branch, rows] of rowsOfBranches(trunk, inputs)) {
      const own = forest.predict(branches[branch], takeInputs(inputs, rows));
      rows.forEach((row, i) => {
        for (let k = 0; k < classCount; k++) sums[row * classCount + k] += own[i * classCount + k];
      });
    }
    return sums.map((sum) => sum / 2);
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
  addTree(trunk, new Grower(training, growth, random).grow(training.weights), () =>
    addLeaf(trunk, [trunk.leaves.length]),
  );
  return trunk;
}

function rowsOfBranches(trunk: StoredTrees, inputs: Inputs): Map<number, number[]> {
  const branchOfRow = sumOfLeaves(trunk, inputs);
  return groupBy([...branchOfRow.keys()], (row) => branchOfRow[row]);
}
