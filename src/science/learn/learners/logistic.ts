import { minimise, type Objective } from './lbfgs.js';
import type { Learner, TrainingSet } from './learner.js';
import { type LinearFunctions, linearScore, softmax } from './linear.js';

const { abs, exp, log, max } = Math;

/** The gradient over the ridge bounds how far the coefficients are from their best values. */
const COEFFICIENT_TOLERANCE = 1e-5;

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
  const { columnCount } = training.inputs;
  const functionCount = training.classCount === 2 ? 1 : training.classCount;
  const loss = functionCount === 1 ? binaryLoss(training) : multinomialLoss(training);
  // A point holds each function's coefficients in turn, and then all the intercepts.
  const firstIntercept = functionCount * columnCount;

  const penalisedLoss: Objective = (point, gradient) => {
    let value = loss(point, gradient.fill(0));
    for (let i = 0; i < firstIntercept; i++) {
      value += 0.5 * ridge * point[i] * point[i];
      gradient[i] += ridge * point[i];
    }
    return value;
  };

  const best = [...minimise(penalisedLoss, firstIntercept + functionCount, COEFFICIENT_TOLERANCE * ridge)];
  const intercepts = best.slice(firstIntercept);
  return { coefficients: intercepts.map((_, k) => best.slice(k * columnCount, (k + 1) * columnCount)), intercepts };
}

function binaryLoss({ inputs, classOfRow, weights }: TrainingSet): Objective {
  return (point, gradient) => {
    const { rowCount, columnCount, values } = inputs;
    let loss = 0;
    for (let row = 0, start = 0; row < rowCount; row++, start += columnCount) {
      let score = point[columnCount];
      for (let column = 0; column < columnCount; column++) score += point[column] * values[start + column];
      // The odds of the less likely class cannot overflow.
      const odds = exp(-abs(score));
      const label = classOfRow[row];
      loss += weights[row] * (log(1 + odds) + max(score, 0) - label * score);
      const error = weights[row] * ((score > 0 ? 1 : odds) / (1 + odds) - label);
      for (let column = 0; column < columnCount; column++) gradient[column] += error * values[start + column];
      gradient[columnCount] += error;
    }
    return loss;
  };
}

function multinomialLoss({ inputs, classCount, classOfRow, weights }: TrainingSet): Objective {
  const scores = new Float64Array(classCount);
  return (point, gradient) => {
    const { rowCount, columnCount, values } = inputs;
    const firstIntercept = classCount * columnCount;
    let loss = 0;
    for (let row = 0, start = 0; row < rowCount; row++, start += columnCount) {
      for (let k = 0, first = 0; k < classCount; k++, first += columnCount) {
        let score = point[firstIntercept + k];
        for (let column = 0; column < columnCount; column++) score += point[first + column] * values[start + column];
        scores[k] = score;
      }
      const trueScore = scores[classOfRow[row]];
      loss += weights[row] * (softmax(scores, 0, classCount) - trueScore);
      scores[classOfRow[row]] -= 1;
      for (let k = 0, first = 0; k < classCount; k++, first += columnCount) {
        const error = weights[row] * scores[k];
        for (let column = 0; column < columnCount; column++) gradient[first + column] += error * values[start + column];
        gradient[firstIntercept + k] += error;
      }
    }
    return loss;
  };
}
