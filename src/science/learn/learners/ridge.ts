/**
 * The penalty ridge / 2 × ‖coefficients‖², for functions that are held as differences from class 0's, in turn, each with
 * its free intercept last. With a function for every class, the least penalty comes when they sum to 0.
 */
export class Ridge {
  readonly strength: number;

  constructor(
    ridge: number,
    private readonly classCount: number,
  ) {
    // Two classes share one function, whose square is twice the sum of its halves' squares.
    this.strength = classCount === 2 ? 2 * ridge : ridge;
  }

  /** Returns the penalty, and adds its gradient to `gradient`. */
  at(coefficients: Float64Array, gradient: Float64Array): number {
    const { strength, classCount } = this;
    const width = coefficients.length / (classCount - 1);
    let penalty = 0;
    for (let j = 0; j < width - 1; j++) {
      let total = 0;
      for (let i = j; i < coefficients.length; i += width) total += coefficients[i];
      const centre = total / classCount;
      for (let i = j; i < coefficients.length; i += width) {
        const slope = strength * (coefficients[i] - centre);
        gradient[i] += slope;
        penalty += 0.5 * slope * coefficients[i];
      }
    }
    return penalty;
  }

  addToHessian(hessian: Float64Array, size: number): void {
    const { strength, classCount } = this;
    const width = size / (classCount - 1);
    for (let i = 0; i < size; i++) {
      if (i % width === width - 1) continue;
      hessian[i * size + i] += strength;
      for (let j = i % width; j < size; j += width) hessian[i * size + j] -= strength / classCount;
    }
  }
}
