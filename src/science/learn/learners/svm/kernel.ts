import type { Inputs } from '../learner.js';
import { dotRow, plainNumbers, squaredDistance } from '../row-arithmetic.js';

const { exp, floor, max, min } = Math;

const MAX_CACHE_BYTES = 128 * 2 ** 20;

export type Kernel = { name: 'linear' } | { name: 'rbf'; gamma: number };

/** The kernel between one of `vectors` and one row of `inputs`. */
export function similarity(kernel: Kernel, vectors: number[], vector: number, inputs: Inputs, row: number): number {
  const { columnCount, values } = inputs;
  return kernel.name === 'linear'
    ? dotRow(vectors, vector * columnCount, values, row * columnCount, columnCount)
    : exp(-kernel.gamma * squaredDistance(vectors, vector * columnCount, values, row * columnCount, columnCount));
}

/** The kernel between all training rows, worked out on demand, and shared by every pair of classes and every fold. */
export class KernelMatrix {
  readonly diagonal: Float32Array;
  private readonly vectors: number[];
  private readonly cache: (Float32Array | undefined)[];
  /** A ring of the cached rows, so that the oldest makes way. */
  private readonly cachedRows: Int32Array;
  private cachedCount = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly inputs: Inputs,
    maxBytes = MAX_CACHE_BYTES,
  ) {
    const { rowCount, values } = inputs;
    this.vectors = plainNumbers(values);
    this.diagonal = new Float32Array(rowCount).map((_, row) => similarity(kernel, this.vectors, row, inputs, row));
    this.cache = Array.from({ length: rowCount }, () => undefined);
    const fittingRows = max(1, floor(maxBytes / this.diagonal.byteLength));
    this.cachedRows = new Int32Array(min(fittingRows, rowCount));
  }

  row(row: number): Float32Array {
    return this.cache[row] ?? this.compute(row);
  }

  private compute(row: number): Float32Array {
    const { kernel, vectors, inputs, cache, cachedRows } = this;
    const result = new Float32Array(inputs.rowCount);
    for (let other = 0; other < result.length; other++) result[other] = similarity(kernel, vectors, row, inputs, other);
    const slot = this.cachedCount % cachedRows.length;
    if (this.cachedCount++ >= cachedRows.length) cache[cachedRows[slot]] = undefined;
    cachedRows[slot] = row;
    return (cache[row] = result);
  }
}
