const { max, min, sqrt } = Math;

/** Rounding can leave nothing of a column that the others nearly add up to. */
const LEAST_PIVOT_SHARE = 1e-10;

/** A symmetric positive definite matrix as L Lᵀ, where L is lower triangular. */
export class Cholesky {
  /** L, row after row, with the reciprocals of its diagonal. */
  private readonly lower: Float64Array;

  /** Takes over `matrix`, of which only the lower triangle is read. */
  constructor(
    matrix: Float64Array,
    private readonly size: number,
  ) {
    const lower = (this.lower = matrix);
    for (let j = 0; j < size; j++) {
      const top = j * size;
      let pivot = lower[top + j];
      for (let k = 0; k < j; k++) pivot -= lower[top + k] * lower[top + k];
      const reciprocal = 1 / sqrt(max(pivot, LEAST_PIVOT_SHARE * lower[top + j]) || 1);
      lower[top + j] = reciprocal;
      // Two rows at a time, so that neither sum waits for its own last step. An odd one out is done twice.
      for (let i = j + 1; i < size; i += 2) {
        const a = i * size;
        const b = min(i + 1, size - 1) * size;
        let restOfA = lower[a + j];
        let restOfB = lower[b + j];
        for (let k = 0; k < j; k++) {
          const shared = lower[top + k];
          restOfA -= lower[a + k] * shared;
          restOfB -= lower[b + k] * shared;
        }
        lower[a + j] = restOfA * reciprocal;
        lower[b + j] = restOfB * reciprocal;
      }
    }
  }

  /** Multiplies each of the vectors, which lie one after another, by L⁻¹. */
  solve(vectors: Float64Array): void {
    const { lower, size } = this;
    for (let first = 0; first < vectors.length; first += size) {
      for (let i = 0; i < size; i++) {
        let rest = vectors[first + i];
        for (let j = 0; j < i; j++) rest -= lower[i * size + j] * vectors[first + j];
        vectors[first + i] = rest * lower[i * size + i];
      }
    }
  }

  /** The same by L⁻ᵀ. */
  solveTransposed(vectors: Float64Array): void {
    const { lower, size } = this;
    for (let first = 0; first < vectors.length; first += size) {
      for (let i = size - 1; i >= 0; i--) {
        const solved = (vectors[first + i] *= lower[i * size + i]);
        for (let j = 0; j < i; j++) vectors[first + j] -= lower[i * size + j] * solved;
      }
    }
  }
}
