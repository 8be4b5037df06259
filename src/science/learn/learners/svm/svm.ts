import type { Random } from '../../../stats/random.js';
import { splitByParticipant } from '../../folds.js';
import { allRows } from '../../table.js';
import type { Inputs, Learner, TrainingSet } from '../learner.js';
import { addRow, plainNumbers } from '../row-arithmetic.js';
import { takeInputs } from '../take-rows.js';
import { classPairs, couple } from './coupling.js';
import { type Kernel, KernelMatrix, similarity } from './kernel.js';
import { fitSigmoid, type HeldOutDecision, probabilityOf, type Sigmoid } from './platt.js';
import { type Boundary, findBoundary } from './smo.js';

const MAX_CALIBRATION_FOLDS = 5;

export interface SvmState {
  kernel: Kernel;
  classCount: number;
  /** What the boundaries' supports point to, one after another. */
  vectors: number[];
  /** One for each of `classPairs`. A decision above 0 is for the pair's first class. */
  boundaries: Boundary[];
  sigmoids: Sigmoid[];
  /** The cost that each boundary was found with, which is below the one asked for where that took too long. */
  costs: number[];
}

/**
 * Support vector machines, one for every two classes. A row's C is `cost` times its weight, and the RBF kernel is
 * exp(−gamma × squared distance / columns).
 */
export const svm: Learner<SvmState, { kernel: string; cost: number; gamma: number; tolerance: number }> = {
  version: 1,
  settings: {
    kernel: { default: 'rbf', choices: ['rbf', 'linear'] },
    cost: { default: 1, min: 1e-3, max: 1000, search: { low: 0.1, high: 30, log: true } },
    gamma: { default: 1, min: 1e-3, max: 1000, search: { low: 0.03, high: 10, log: true } },
    tolerance: { default: 1e-3, min: 1e-8, max: 0.1 },
  },
  maxRows: 4000,
  holdsRows: true,

  fit(training, random, { kernel: name, cost, gamma, tolerance }) {
    const { inputs, classCount, classOfRow, weights } = training;
    const kernel: Kernel = name === 'linear' ? { name } : { name: 'rbf', gamma: gamma / inputs.columnCount };
    const matrix = new KernelMatrix(kernel, inputs);
    const boundaries: Boundary[] = [];
    const sigmoids: Sigmoid[] = [];
    const costs: number[] = [];
    for (const [first, second] of classPairs(classCount)) {
      const rows = allRows(training).filter((row) => classOfRow[row] === first || classOfRow[row] === second);
      const signedWeights = weights.map((weight, row) => (classOfRow[row] === first ? weight : -weight));
      const pair = { matrix, rows, signedWeights, cost, tolerance };
      const solved = solve(pair);
      boundaries.push(solved.boundary);
      costs.push(solved.cost);
      sigmoids.push(fitSigmoid(decideOutOfFold(training, { ...pair, cost: solved.cost }, random)));
    }
    const keepVectors = kernel.name === 'linear' ? keepNormals : keepSupports;
    return { kernel, classCount, ...keepVectors(boundaries, inputs), sigmoids, costs };
  },

  predict(state, inputs) {
    const { classCount, sigmoids } = state;
    const probabilities = new Float64Array(inputs.rowCount * classCount);
    for (let row = 0; row < inputs.rowCount; row++) {
      const ofFirst = decide(state, inputs, row).map((decision, pair) => probabilityOf(sigmoids[pair], decision));
      probabilities.set(couple(ofFirst, classCount), row * classCount);
    }
    return probabilities;
  },
};

/** Each pair's decision on one row. */
export function decide({ kernel, vectors, boundaries }: SvmState, inputs: Inputs, row: number): number[] {
  const similarities: number[] = [];
  for (let vector = 0; vector * inputs.columnCount < vectors.length; vector++) {
    similarities.push(similarity(kernel, vectors, vector, inputs, row));
  }
  return boundaries.map((boundary) => decisionOf(boundary, similarities));
}

function decisionOf({ supports, coefficients, intercept }: Boundary, similarities: ArrayLike<number>): number {
  let decision = intercept;
  for (let i = 0; i < supports.length; i++) decision += coefficients[i] * similarities[supports[i]];
  return decision;
}

interface PairProblem {
  matrix: KernelMatrix;
  rows: number[];
  signedWeights: Float64Array;
  cost: number;
  tolerance: number;
}

/**
 * With a linear kernel and classes that overlap, the steps needed grow with the cost while the boundary all but stops
 * moving. An unfinished solution can point anywhere, so a finished one at a lower cost takes its place.
 */
function solve(pair: PairProblem): { boundary: Boundary; cost: number } {
  const { matrix, rows, signedWeights, cost, tolerance } = pair;
  const signedCosts = signedWeights.map((weight) => cost * weight);
  const boundary = findBoundary(matrix, rows, signedCosts, tolerance);
  return boundary ? { boundary, cost } : solve({ ...pair, cost: cost / 10 });
}

/** A fold that holds out all of a class, as when one participant alone has it, gives no decisions. */
function decideOutOfFold(training: TrainingSet, pair: PairProblem, random: Random): HeldOutDecision[] {
  const { matrix, rows, signedWeights } = pair;
  const isPositive = (row: number): boolean => signedWeights[row] > 0;
  return splitByParticipant(training, rows, MAX_CALIBRATION_FOLDS, random)
    .filter((fold) => fold.training.some(isPositive) && !fold.training.every(isPositive))
    .flatMap((fold) => {
      const { boundary } = solve({ ...pair, rows: fold.training });
      return fold.heldOut.map((row) => ({
        decision: decisionOf(boundary, matrix.row(row)),
        positive: isPositive(row),
        weight: training.weights[row],
      }));
    });
}

/** Stores each row that supports a boundary once, however many it supports. */
function keepSupports(boundaries: Boundary[], inputs: Inputs): Pick<SvmState, 'vectors' | 'boundaries'> {
  const rows = [...new Set(boundaries.flatMap(({ supports }) => supports))];
  const vectorOfRow = new Map(rows.map((row, vector) => [row, vector]));
  return {
    vectors: plainNumbers(takeInputs(inputs, rows).values),
    boundaries: boundaries.map((boundary) => ({
      ...boundary,
      supports: boundary.supports.map((row) => vectorOfRow.get(row)!),
    })),
  };
}

/** Under a linear kernel, a boundary's supports add up to one vector. */
function keepNormals(
  boundaries: Boundary[],
  { columnCount, values }: Inputs,
): Pick<SvmState, 'vectors' | 'boundaries'> {
  const normals = new Float64Array(boundaries.length * columnCount);
  boundaries.forEach(({ supports, coefficients }, pair) => {
    supports.forEach((row, i) =>
      addRow(normals, pair * columnCount, coefficients[i], values, row * columnCount, columnCount),
    );
  });
  return {
    vectors: plainNumbers(normals),
    boundaries: boundaries.map(({ intercept }, pair) => ({ supports: [pair], coefficients: [1], intercept })),
  };
}
