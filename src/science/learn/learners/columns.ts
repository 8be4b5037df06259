// The matrix products that a linear model spends its time in. A load and its bounds check cost more than the arithmetic,
// so each pass over the rows takes several columns (a, b, c, d), and three vectors (u, v, w) where there are so many.
import type { Inputs } from './learner.js';

const { min } = Math;

const ROWS_IN_CACHE = 64;

/** Some of the columns that lie one after another in `values`. */
export interface Columns {
  rowCount: number;
  values: Float64Array;
  starts: number[];
}

/** The inputs' columns, and last a column of ones for the intercept. */
export function columnsOf({ rowCount, columnCount, values }: Inputs): Columns {
  const byColumn = new Float64Array(values.length + rowCount).fill(1, values.length);
  for (let first = 0; first < rowCount; first += ROWS_IN_CACHE) {
    const end = min(first + ROWS_IN_CACHE, rowCount);
    for (let j = 0; j < columnCount; j++) {
      for (let row = first; row < end; row++) byColumn[j * rowCount + row] = values[row * columnCount + j];
    }
  }
  return { rowCount, values: byColumn, starts: Array.from({ length: columnCount + 1 }, (_, j) => j * rowCount) };
}

export function takeColumns({ rowCount, values, starts }: Columns, columns: number[]): Columns {
  return { rowCount, values, starts: columns.map((j) => starts[j]) };
}

/** Sets `products[k × width + j]` to the dot product of column j with the kth of `vectors`, which lie in turn. */
// prettier-ignore
export function dotProducts({ rowCount, values, starts }: Columns, vectors: Float64Array, products: Float64Array): void {
  const width = starts.length;
  const count = vectors.length / rowCount;
  for (let j = 0; j < width; j += 3) {
    // Past the end, the last column is simply done again.
    const second = min(j + 1, width - 1), third = min(j + 2, width - 1);
    const a = starts[j], b = starts[second], c = starts[third];
    const store = (k: number, withA: number, withB: number, withC: number): void => {
      products[k * width + j] = withA;
      products[k * width + second] = withB;
      products[k * width + third] = withC;
    };
    let k = 0;
    for (; k + 3 <= count; k += 3) {
      const u = k * rowCount, v = u + rowCount, w = v + rowCount;
      let ua = 0, ub = 0, uc = 0, va = 0, vb = 0, vc = 0, wa = 0, wb = 0, wc = 0;
      for (let row = 0; row < rowCount; row++) {
        const inA = values[a + row], inB = values[b + row], inC = values[c + row];
        const inU = vectors[u + row], inV = vectors[v + row], inW = vectors[w + row];
        ua += inU * inA; ub += inU * inB; uc += inU * inC;
        va += inV * inA; vb += inV * inB; vc += inV * inC;
        wa += inW * inA; wb += inW * inB; wc += inW * inC;
      }
      store(k, ua, ub, uc);
      store(k + 1, va, vb, vc);
      store(k + 2, wa, wb, wc);
    }
    for (; k < count; k++) {
      const u = k * rowCount;
      let ua = 0, ub = 0, uc = 0;
      for (let row = 0; row < rowCount; row++) {
        const inU = vectors[u + row];
        ua += inU * values[a + row]; ub += inU * values[b + row]; uc += inU * values[c + row];
      }
      store(k, ua, ub, uc);
    }
  }
}

/** Sets the kth of `sums`, which lie in turn, to the sum of each column j times `factors[k × width + j]`. */
// prettier-ignore
export function combine({ rowCount, values, starts }: Columns, factors: Float64Array, sums: Float64Array): void {
  const width = starts.length;
  const count = sums.length / rowCount;
  sums.fill(0);
  for (let j = 0; j < width; j += 4) {
    // Past the end, the last column is added 0 times.
    const start = (offset: number): number => starts[min(j + offset, width - 1)];
    const factor = (k: number, offset: number): number => (j + offset < width ? factors[k * width + j + offset] : 0);
    const a = start(0), b = start(1), c = start(2), d = start(3);
    let k = 0;
    for (; k + 3 <= count; k += 3) {
      const u = k * rowCount, v = u + rowCount, w = v + rowCount;
      const ua = factor(k, 0), ub = factor(k, 1), uc = factor(k, 2), ud = factor(k, 3);
      const va = factor(k + 1, 0), vb = factor(k + 1, 1), vc = factor(k + 1, 2), vd = factor(k + 1, 3);
      const wa = factor(k + 2, 0), wb = factor(k + 2, 1), wc = factor(k + 2, 2), wd = factor(k + 2, 3);
      for (let row = 0; row < rowCount; row++) {
        const inA = values[a + row], inB = values[b + row], inC = values[c + row], inD = values[d + row];
        sums[u + row] += ua * inA + ub * inB + uc * inC + ud * inD;
        sums[v + row] += va * inA + vb * inB + vc * inC + vd * inD;
        sums[w + row] += wa * inA + wb * inB + wc * inC + wd * inD;
      }
    }
    for (; k < count; k++) {
      const u = k * rowCount;
      const ua = factor(k, 0), ub = factor(k, 1), uc = factor(k, 2), ud = factor(k, 3);
      for (let row = 0; row < rowCount; row++) {
        sums[u + row] += ua * values[a + row] + ub * values[b + row] + uc * values[c + row] + ud * values[d + row];
      }
    }
  }
}

/** The weighted dot product of each column with each, row after row. */
export function weightedGram({ rowCount, values, starts }: Columns, weights: Float64Array): Float64Array {
  const width = starts.length;
  const gram = new Float64Array(width * width);
  const weighted = new Float64Array(3 * rowCount);
  const products = new Float64Array(3 * width);
  for (let first = 0; first < width; first += 3) {
    const end = min(first + 3, width);
    for (let i = first; i < end; i++) {
      const from = starts[i];
      const to = (i - first) * rowCount;
      for (let row = 0; row < rowCount; row++) weighted[to + row] = weights[row] * values[from + row];
    }
    dotProducts({ rowCount, values, starts: starts.slice(0, end) }, weighted, products);
    for (let i = first; i < end; i++) {
      for (let j = 0; j <= i; j++) gram[i * width + j] = gram[j * width + i] = products[(i - first) * end + j];
    }
  }
  return gram;
}
