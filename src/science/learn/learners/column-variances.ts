import { populationSd } from '../../stats/descriptive.js';
import type { Inputs } from './learner.js';

/** Inputs are standardised, so a spread this small is rounding. */
const NEGLIGIBLE_SD = 1e-12;

/** Each column's unweighted variance, which is exactly 0 where the column is constant. */
export function columnVariances({ rowCount, columnCount, values }: Inputs): number[] {
  const cells = new Float64Array(rowCount);
  return Array.from({ length: columnCount }, (_, column) => {
    for (let row = 0; row < rowCount; row++) cells[row] = values[row * columnCount + column];
    const sd = populationSd(cells)!;
    return sd > NEGLIGIBLE_SD ? sd * sd : 0;
  });
}
