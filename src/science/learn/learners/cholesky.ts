// A load and its bounds check cost more than the arithmetic, so each loop takes two rows (a, b) at once.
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
    this.lower = matrix;
    for (let i = 0; i < size; i += 2) {
      this.substitute(i * size, min(i + 1, size - 1) * size, i);
      this.finishRow(i, i);
      if (i + 1 < size) this.finishRow(i + 1, i);
    }
  }

  /** Multiplies each of the vectors, which lie one after another, by L⁻¹. */
  // prettier-ignore
  solve(vectors: Float64Array): void {
    const { lower, size } = this;
    for (let first = 0; first < vectors.length; first += size) {
      // An odd row out is the first, which has nothing to take away.
      if (size % 2 === 1) vectors[first] *= lower[0];
      for (let i = size % 2; i < size; i += 2) {
        const a = i * size, b = a + size;
        let restOfA = vectors[first + i], restOfB = vectors[first + i + 1];
        for (let j = 0; j < i; j++) {
          const solved = vectors[first + j];
          restOfA -= lower[a + j] * solved;
          restOfB -= lower[b + j] * solved;
        }
        const ofA = (vectors[first + i] = restOfA * lower[a + i]);
        vectors[first + i + 1] = (restOfB - lower[b + i] * ofA) * lower[b + i + 1];
      }
    }
  }

  /** The same by L⁻ᵀ. */
  // prettier-ignore
  solveTransposed(vectors: Float64Array): void {
    const { lower, size } = this;
    for (let first = 0; first < vectors.length; first += size) {
      for (let i = size - 2; i >= 0; i -= 2) {
        const a = i * size, b = a + size;
        const ofB = (vectors[first + i + 1] *= lower[b + i + 1]);
        const ofA = (vectors[first + i] = (vectors[first + i] - lower[b + i] * ofB) * lower[a + i]);
        for (let j = 0; j < i; j++) vectors[first + j] -= lower[a + j] * ofA + lower[b + j] * ofB;
      }
      if (size % 2 === 1) vectors[first] *= lower[0];
    }
  }

  /** Fills in the first `count` entries, an even number, of the rows that start at a and b. They may be one row. */
  // prettier-ignore
  private substitute(a: number, b: number, count: number): void {
    const { lower, size } = this;
    for (let j = 0; j < count; j += 2) {
      const u = j * size, v = u + size;
      let au = lower[a + j], av = lower[a + j + 1], bu = lower[b + j], bv = lower[b + j + 1];
      for (let k = 0; k < j; k++) {
        const inA = lower[a + k], inB = lower[b + k], inU = lower[u + k], inV = lower[v + k];
        au -= inA * inU; av -= inA * inV;
        bu -= inB * inU; bv -= inB * inV;
      }
      lower[a + j] = au *= lower[u + j];
      lower[b + j] = bu *= lower[u + j];
      lower[a + j + 1] = (av - au * lower[v + j]) * lower[v + j + 1];
      lower[b + j + 1] = (bv - bu * lower[v + j]) * lower[v + j + 1];
    }
  }

  /** Fills in row i from the column `from` to its diagonal. */
  private finishRow(i: number, from: number): void {
    const { lower, size } = this;
    for (let j = from; j <= i; j++) {
      const given = lower[i * size + j];
      let rest = given;
      for (let k = 0; k < j; k++) rest -= lower[i * size + k] * lower[j * size + k];
      lower[i * size + j] = j < i ? rest * lower[j * size + j] : 1 / sqrt(max(rest, LEAST_PIVOT_SHARE * given) || 1);
    }
  }
}
