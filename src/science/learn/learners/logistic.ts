import { mean } from '../../stats/descriptive.js';
import type { Learner, TrainingSet } from './learner.js';
import { type LinearFunctions, linearScore, softmax } from './linear.js';
import { LogisticSolver } from './logistic-solver.js';

const { max } = Math;

export const logistic: Learner<LinearFunctions, { ridge: number }> = {
  version: 1,
  settings: { ridge: { default: 1, min: 1e-4, max: 1e6, search: { low: 0.01, high: 100, log: true } } },

  fit: (training, _, { ridge }) => fitLogistic(training, ridge),

  predict(functions, inputs) {
    const functionCount = functions.intercepts.length;
    const classCount = max(2, functionCount);
    // With two classes the one function scores the second, and the first stays at 0.
    const firstScored = classCount - functionCount;
    const probabilities = new Float64Array(inputs.rowCount * classCount);
    for (let row = 0; row < inputs.rowCount; row++) {
      for (let k = 0; k < functionCount; k++) {
        probabilities[row * classCount + firstScored + k] = linearScore(functions, k, inputs, row);
      }
      softmax(probabilities, row * classCount, classCount);
    }
    return probabilities;
  },
};

/**
 * Minimises the weighted sum of −log p(class) plus ridge / 2 × ‖coefficients‖², with free intercepts. Two classes share
 * one function, as in scikit-learn: a softmax over two would halve the penalty.
 */
export function fitLogistic(training: TrainingSet, ridge: number): LinearFunctions {
  const { classCount, inputs } = training;
  const width = inputs.columnCount + 1;
  const best = new LogisticSolver(training, ridge).fitExactly();
  const againstFirst = Array.from({ length: classCount - 1 }, (_, k) => [...best.subarray(k * width, (k + 1) * width)]);
  const functions = classCount === 2 ? againstFirst : centred([new Array<number>(width).fill(0), ...againstFirst]);
  return {
    coefficients: functions.map((terms) => terms.slice(0, -1)),
    intercepts: functions.map((terms) => terms[width - 1]),
  };
}

/** Taking the same from every class's function changes no probability. */
function centred(functions: number[][]): number[][] {
  const centres = functions[0].map((_, j) => mean(functions.map((terms) => terms[j]))!);
  return functions.map((terms) => terms.map((term, j) => term - centres[j]));
}
