import type { KernelMatrix } from './kernel.js';

const { max, min } = Math;

/** Stands in where two rows are the same, and the objective has no curvature between them. */
const LEAST_CURVATURE = 1e-12;
const STEPS_BETWEEN_SHRINKS = 200;
/** A solution that runs out of time this close to the best will do. The margin is 1. */
const LOOSEST_TOLERANCE = 0.1;
/** How many rows the solver may look at over all its steps: about twice what a linear kernel needs on noise at C = 1. */
const maxVisits = (rowCount: number): number => 2e7 + 20 * rowCount * rowCount;

/** A row's decision is the intercept plus each coefficient times the kernel between the row and that support. */
export interface Boundary {
  supports: number[];
  coefficients: number[];
  intercept: number;
}

/**
 * Solves the dual of the soft-margin problem by sequential minimal optimisation, with second-order selection and
 * shrinking (Fan, Chen and Lin, 2005). `signedCosts` has the C of every row of the kernel, negated for the class that
 * decisions below 0 stand for. Both classes must be among `rows`. Null if it runs out of time far from the best.
 */
export function findBoundary(
  kernel: KernelMatrix,
  rows: number[],
  signedCosts: Float64Array,
  tolerance: number,
): Boundary | null {
  const dual = new Dual(kernel, rows, signedCosts);
  let nextReview = rows.length;
  for (let step = 1, visits = 0; visits < maxVisits(rows.length); step++, visits += dual.active.length) {
    if (step % STEPS_BETWEEN_SHRINKS === 0) {
      // Rows set aside early often turn out to matter, and polishing the rest without them is wasted.
      if (step >= nextReview) {
        dual.restore();
        nextReview = 2 * step;
      }
      dual.shrink();
    }
    if (dual.improve(tolerance)) continue;
    dual.restore();
    if (!dual.improve(tolerance)) break;
  }
  dual.restore();
  return dual.boundary(LOOSEST_TOLERANCE);
}

/** Its arrays have a place for every row of the kernel. A coefficient is the row's multiplier with its class's sign. */
class Dual {
  private readonly coefficients: Float64Array;
  /** A row's sign less its decision without the intercept, which is the objective's slope in its coefficient. */
  private readonly residuals: Float64Array;
  private readonly lows: Float64Array;
  private readonly highs: Float64Array;
  /** The rows still worked on. The others' residuals are out of date. */
  active: number[];

  constructor(
    private readonly kernel: KernelMatrix,
    private readonly rows: number[],
    signedCosts: Float64Array,
  ) {
    [this.coefficients, this.residuals, this.lows, this.highs] = [0, 0, 0, 0].map(
      () => new Float64Array(signedCosts.length),
    );
    for (const row of rows) {
      this.lows[row] = min(0, signedCosts[row]);
      this.highs[row] = max(0, signedCosts[row]);
      this.residuals[row] = signedCosts[row] > 0 ? 1 : -1;
    }
    this.active = rows;
  }

  /** Raises one coefficient and lowers another by as much. False when no two are further than `tolerance` from their best. */
  improve(tolerance: number): boolean {
    const { kernel, active, coefficients, residuals, lows, highs } = this;
    const { diagonal } = kernel;
    let rising = -1;
    let highest = -Infinity;
    for (let i = 0; i < active.length; i++) {
      const row = active[i];
      if (residuals[row] > highest && coefficients[row] < highs[row]) highest = residuals[(rising = row)];
    }
    if (rising < 0) return false;

    const toRising = kernel.row(rising);
    let falling = -1;
    let widestGap = 0;
    let bestGain = 0;
    let bestCurvature = 1;
    for (let i = 0; i < active.length; i++) {
      const row = active[i];
      const gap = highest - residuals[row];
      if (gap <= 0 || coefficients[row] <= lows[row]) continue;
      if (gap > widestGap) widestGap = gap;
      let curvature = diagonal[rising] + diagonal[row] - 2 * toRising[row];
      if (curvature < LEAST_CURVATURE) curvature = LEAST_CURVATURE;
      if (gap * gap <= bestGain * curvature) continue;
      falling = row;
      bestGain = (gap * gap) / curvature;
      bestCurvature = curvature;
    }
    if (widestGap < tolerance) return false;

    const roomAbove = highs[rising] - coefficients[rising];
    const roomBelow = coefficients[falling] - lows[falling];
    const change = min((highest - residuals[falling]) / bestCurvature, roomAbove, roomBelow);
    // A bound is met exactly, or rounding would leave the row looking free.
    coefficients[rising] = change === roomAbove ? highs[rising] : coefficients[rising] + change;
    coefficients[falling] = change === roomBelow ? lows[falling] : coefficients[falling] - change;
    const toFalling = kernel.row(falling);
    for (let i = 0; i < active.length; i++) {
      const row = active[i];
      residuals[row] -= change * (toRising[row] - toFalling[row]);
    }
    return true;
  }

  /** Sets aside the rows that are at a bound and pressed against it. */
  shrink(): void {
    const { highest, lowest } = this.extremes();
    this.active = this.active.filter((row) => this.residuals[row] <= highest && this.residuals[row] >= lowest);
  }

  /** Brings back the rows that were set aside. */
  restore(): void {
    const { kernel, rows, coefficients, residuals, highs } = this;
    if (this.active.length === rows.length) return;
    this.active = rows;
    for (const row of rows) residuals[row] = highs[row] > 0 ? 1 : -1;
    for (const support of rows) {
      const coefficient = coefficients[support];
      if (coefficient === 0) continue;
      const toSupport = kernel.row(support);
      for (let i = 0; i < rows.length; i++) residuals[rows[i]] -= coefficient * toSupport[rows[i]];
    }
  }

  boundary(tolerance: number): Boundary | null {
    const { highest, lowest } = this.extremes();
    if (highest - lowest > tolerance) return null;
    const supports = this.rows.filter((row) => this.coefficients[row] !== 0);
    return { supports, coefficients: supports.map((row) => this.coefficients[row]), intercept: (highest + lowest) / 2 };
  }

  /** The highest residual of a row that can rise, and the lowest of one that can fall. The intercept lies between. */
  private extremes(): { highest: number; lowest: number } {
    const { coefficients, residuals, lows, highs } = this;
    let highest = -Infinity;
    let lowest = Infinity;
    for (const row of this.active) {
      if (coefficients[row] < highs[row]) highest = max(highest, residuals[row]);
      if (coefficients[row] > lows[row]) lowest = min(lowest, residuals[row]);
    }
    return { highest, lowest };
  }
}
