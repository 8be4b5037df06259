import type { Inputs } from './learner.js';

/** Inputs are standardised, so a spread this small is rounding. */
const NEGLIGIBLE_VARIANCE = 1e-24;

/** Each column's unweighted variance, which is exactly 0 where the column is constant. */
export function columnVariances({ rowCount, columnCount, values }: Inputs): number[] {
  const sums = new Float64Array(columnCount);
  const squares = new Float64Array(columnCount);
  for (let start = 0; start < values.length; start += columnCount) {
    for (let column = 0; column < columnCount; column++) {
      // Measured from the first row, so that little cancels below.
      const offset = values[start + column] - values[column];
      sums[column] += offset;
      squares[column] += offset * offset;
    }
  }
  return [...sums].map((total, column) => {
    const variance = squares[column] / rowCount - (total / rowCount) ** 2;
    return variance > NEGLIGIBLE_VARIANCE ? variance : 0;
  });
}
