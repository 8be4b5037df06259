import { Cholesky } from './cholesky.js';
import { type Columns, takeColumns, weightedGram } from './columns.js';
import { minimisePreconditioned, type NegligibleGain, type Objective } from './lbfgs.js';
import type { TrainingSet } from './learner.js';
import { LogLoss } from './log-loss.js';
import { Ridge } from './ridge.js';

const { min, sqrt } = Math;

/** A larger matrix costs more to make and factor than it saves. */
const MAX_FACTORED_SIZE = 160;
/** With fewer rows the classes can nearly be separated, and the curvature is far from what it is at the origin. */
const PLENTY_OF_ROWS_PER_COEFFICIENT = 10;

const roughly: NegligibleGain = (loss) => 0.01 * (1 + loss);
/**
 * A small loss means classes that are nearly separated, where coefficients move far for little gain. A large one means
 * many rows that pin them down, so a larger share of it may be left: a gain of 1e-4 is a step of about a
 * hundredth of a standard error.
 */
const exactly: NegligibleGain = (loss) => (1 + loss) * min(4e-13 * (1 + (loss / 100) ** 6), 2e-8);

/** Multiplies by L⁻¹ and L⁻ᵀ in place, where L Lᵀ is close to the Hessian. */
type Preconditioner = Pick<Cholesky, 'solve' | 'solveTransposed'>;

/** Fits ridge logistic regression to some rows. Coefficients are laid out as `LogLoss` takes them. */
export class LogisticSolver {
  private readonly loss: LogLoss;
  private readonly ridge: Ridge;
  private readonly gram?: Float64Array;

  constructor(
    private readonly training: TrainingSet,
    ridge: number,
  ) {
    const { rowCount, columnCount } = training.inputs;
    this.loss = new LogLoss(training);
    this.ridge = new Ridge(ridge, training.classCount);
    if (columnCount < min(rowCount, MAX_FACTORED_SIZE)) this.gram = weightedGram(this.loss.columns, training.weights);
  }

  /** On every column. */
  fitExactly(): Float64Array {
    const { columns } = this.loss;
    const { classCount } = this.training;
    const all = [...columns.starts.keys()];
    const size = (classCount - 1) * all.length;
    const origin = new Float64Array(size);
    const isHessianWorthIt =
      size <= MAX_FACTORED_SIZE && (classCount === 2 || columns.rowCount < PLENTY_OF_ROWS_PER_COEFFICIENT * size);
    if (!isHessianWorthIt) return this.fit(all, origin, exactly);

    const nearby = this.fit(all, origin, roughly);
    const hessian = this.loss.hessianAt(columns, nearby);
    this.ridge.addToHessian(hessian, size);
    return this.descend(columns, nearby, new Cholesky(hessian, size), exactly);
  }

  /** On the columns `used`, of which the last must be the intercept's. */
  fit(used: number[], start: Float64Array, negligible: NegligibleGain): Float64Array {
    const preconditioner = acrossClasses(this.withinClass(used), used.length, this.training.classCount);
    return this.descend(takeColumns(this.loss.columns, used), start, preconditioner, negligible);
  }

  /** Searches over L⁻ᵀ × point + start, where the Hessian by the point is close to the identity. */
  private descend(
    columns: Columns,
    start: Float64Array,
    preconditioner: Preconditioner,
    negligible: NegligibleGain,
  ): Float64Array {
    const { loss, ridge } = this;
    const coefficients = new Float64Array(start.length);
    const moveTo = (point: Float64Array): void => {
      coefficients.set(point);
      preconditioner.solveTransposed(coefficients);
      for (let i = 0; i < start.length; i++) coefficients[i] += start[i];
    };
    const objective: Objective = (point, gradient) => {
      moveTo(point);
      const value = loss.at(columns, coefficients, gradient) + ridge.at(coefficients, gradient);
      preconditioner.solve(gradient);
      return value;
    };
    moveTo(minimisePreconditioned(objective, start.length, negligible));
    return coefficients;
  }

  /** At the origin the Hessian is (gram / K + ridge) within a class, times (I − 11ᵀ / K) across classes. */
  private withinClass(used: number[]): Preconditioner {
    const { gram, ridge } = this;
    const { classCount, inputs } = this.training;
    if (!gram) return scaling(1 / sqrt(inputs.rowCount / classCount + ridge.strength));
    const width = used.length;
    const hessian = new Float64Array(width * width);
    for (let i = 0; i < width; i++) {
      const first = used[i] * (inputs.columnCount + 1);
      for (let j = 0; j <= i; j++) hessian[i * width + j] = gram[first + used[j]] / classCount;
      if (i < width - 1) hessian[i * width + i] += ridge.strength;
    }
    return new Cholesky(hessian, width);
  }
}

function scaling(factor: number): Preconditioner {
  const solve = (vector: Float64Array): void => {
    for (let i = 0; i < vector.length; i++) vector[i] *= factor;
  };
  return { solve, solveTransposed: solve };
}

/** The inverse square root of I − 11ᵀ / K adds a share of the functions' total to each. */
function acrossClasses(withinClass: Preconditioner, width: number, classCount: number): Preconditioner {
  const share = (sqrt(classCount) - 1) / (classCount - 1);
  const mixed = (functions: Float64Array): Float64Array => {
    for (let j = 0; j < width; j++) {
      let total = 0;
      for (let i = j; i < functions.length; i += width) total += functions[i];
      for (let i = j; i < functions.length; i += width) functions[i] += share * total;
    }
    return functions;
  };
  return {
    solve: (functions) => withinClass.solve(mixed(functions)),
    solveTransposed: (functions) => withinClass.solveTransposed(mixed(functions)),
  };
}
