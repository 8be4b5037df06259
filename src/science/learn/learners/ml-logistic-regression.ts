import LogisticRegression from 'ml-logistic-regression';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { classTotals } from './class-totals.js';
import type { Inputs, Learner } from './learner.js';
import { type LinearFunctions, linearScore, softmax } from './linear.js';

const { abs, exp, log, log1p, max, min } = Math;

const STEPS = 500;

/** Function k is the log-odds of class k against the rest. */
interface OneAgainstRest extends LinearFunctions {
  classWeights: number[];
}

/**
 * The `ml-logistic-regression` package: unpenalised gradient descent, one class against the rest. It takes no weights,
 * so each class's probability is multiplied by its rows' mean weight, which is Bayes's rule for a change of priors.
 */
export const mlLogisticRegression: Learner<OneAgainstRest> = {
  version: 1,
  settings: {},

  fit({ inputs, classCount, classOfRow, weights }) {
    const rows = withInterceptColumn(inputs);
    const regression = new LogisticRegression({ numSteps: STEPS, learningRate: safeRate(rows) });
    regression.train(rows, Matrix.columnVector([...classOfRow]));
    // The package scores being outside each class.
    const functions = regression.classifiers.map((classifier) => classifier.weights.getRow(0).map((w) => 0 - w));
    const rowsOfClass = classTotals(classOfRow, classCount);
    return {
      coefficients: functions.map((terms) => terms.slice(0, inputs.columnCount)),
      intercepts: functions.map((terms) => terms[inputs.columnCount]),
      classWeights: classTotals(classOfRow, classCount, weights).map((weight, k) => weight / rowsOfClass[k]),
    };
  },

  predict(state, inputs) {
    const classCount = state.classWeights.length;
    const probabilities = new Float64Array(inputs.rowCount * classCount);
    for (let row = 0; row < inputs.rowCount; row++) {
      for (let k = 0; k < classCount; k++) {
        probabilities[row * classCount + k] =
          logSigmoid(linearScore(state, k, inputs, row)) + log(state.classWeights[k]);
      }
      softmax(probabilities, row * classCount, classCount);
    }
    return probabilities;
  },
};

function withInterceptColumn({ rowCount, columnCount, values }: Inputs): Matrix {
  return Matrix.from1DArray(rowCount, columnCount, values).addColumn(new Array<number>(rowCount).fill(1));
}

/** The loss curves by at most λmax(XᵀX) / 4, so at the inverse of that every step descends. */
function safeRate(rows: Matrix): number {
  const { realEigenvalues } = new EigenvalueDecomposition(rows.transpose().mmul(rows), { assumeSymmetric: true });
  return 4 / max(...realEigenvalues);
}

function logSigmoid(score: number): number {
  return min(score, 0) - log1p(exp(-abs(score)));
}
