import { type Columns, columnsOf, combine, dotProducts, weightedGram } from './columns.js';
import { quickExp } from './quick-exp.js';
import type { TrainingSet } from './learner.js';

const { log } = Math;

const SAFE_SCORE = 30;

/**
 * The weighted sum of −log p(class) over some rows. Class 0 scores 0, and each other class has a linear function of the
 * columns in use: `coefficients` holds those functions in turn.
 */
export class LogLoss {
  readonly columns: Columns;
  /** For each class but the first: each row's score, and then the loss's derivative by that score. */
  private readonly scores: Float64Array;

  constructor(private readonly rows: TrainingSet) {
    const { inputs, classCount } = rows;
    this.columns = columnsOf(inputs);
    this.scores = new Float64Array((classCount - 1) * inputs.rowCount);
  }

  /** Writes the gradient too, if given somewhere to. */
  at(columns: Columns, coefficients: Float64Array, gradient?: Float64Array): number {
    const { scores, rows } = this;
    combine(columns, coefficients, scores);
    const loss = rows.classCount === 2 ? binaryLoss(scores, rows) : multinomialLoss(scores, rows);
    if (gradient) dotProducts(columns, scores, gradient);
    return loss;
  }

  /** The second derivatives by each pair of coefficients, row after row. Only the lower triangle is whole. */
  hessianAt(columns: Columns, coefficients: Float64Array): Float64Array {
    this.at(columns, coefficients);
    const { classCount, classOfRow, weights } = this.rows;
    const { rowCount } = columns;
    const width = columns.starts.length;
    const size = coefficients.length;
    const probability = (k: number, row: number): number =>
      this.scores[k * rowCount + row] / weights[row] + (classOfRow[row] === k + 1 ? 1 : 0);

    const curvatures = new Float64Array(rowCount);
    const hessian = new Float64Array(size * size);
    for (let k = 0; k < classCount - 1; k++) {
      for (let l = 0; l <= k; l++) {
        for (let row = 0; row < rowCount; row++) {
          curvatures[row] = weights[row] * probability(k, row) * ((k === l ? 1 : 0) - probability(l, row));
        }
        const block = weightedGram(columns, curvatures);
        for (let i = 0; i < width; i++) {
          for (let j = 0; j < width; j++) hessian[(k * width + i) * size + l * width + j] = block[i * width + j];
        }
      }
    }
    return hessian;
  }
}

/** Like `multinomialLoss`, turns the scores into derivatives. */
function binaryLoss(scores: Float64Array, { classOfRow, weights }: TrainingSet): number {
  let loss = 0;
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row];
    // The odds of the less likely class cannot overflow.
    const odds = quickExp(score > 0 ? -score : score);
    const label = classOfRow[row];
    loss += weights[row] * (log(1 + odds) + (score > 0 ? score : 0) - label * score);
    scores[row] = weights[row] * ((score > 0 ? 1 : odds) / (1 + odds) - label);
  }
  return loss;
}

function multinomialLoss(scores: Float64Array, { classOfRow, weights }: TrainingSet): number {
  const rowCount = weights.length;
  const end = scores.length;
  let loss = 0;
  for (let row = 0; row < rowCount; row++) {
    const own = (classOfRow[row] - 1) * rowCount + row;
    const ownScore = own < 0 ? 0 : scores[own];
    // Scores are shifted only where they could overflow, which mostly saves class 0 its exponential.
    let shift = 0;
    for (let i = row; i < end; i += rowCount) if (scores[i] > shift + SAFE_SCORE) shift = scores[i];
    let total = shift === 0 ? 1 : quickExp(-shift);
    for (let i = row; i < end; i += rowCount) total += scores[i] = quickExp(scores[i] - shift);
    const weight = weights[row];
    loss += weight * (log(total) + shift - ownScore);
    const scale = weight / total;
    for (let i = row; i < end; i += rowCount) scores[i] *= scale;
    if (own >= 0) scores[own] -= weight;
  }
  return loss;
}
