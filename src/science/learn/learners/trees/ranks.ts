import type { Inputs } from '../learner.js';
import { countBelow } from './count-below.js';

/** Each value's rank in its column: how many rows have a smaller one. Tied values share a rank. */
export interface Ranks {
  rowCount: number;
  columnCount: number;
  /** Row after row, and as narrow as may be, so that a small node's rows stay in the processor's cache. */
  values: Uint16Array | Int32Array;
}

export function ranksOf({ rowCount, columnCount, values }: Inputs): Ranks {
  const ranks = rowCount <= 2 ** 16 ? new Uint16Array(values.length) : new Int32Array(values.length);
  const unsorted = new Float64Array(rowCount);
  const ascending = new Float64Array(rowCount);
  for (let column = 0; column < columnCount; column++) {
    for (let row = 0; row < rowCount; row++) unsorted[row] = values[row * columnCount + column];
    // Sorting bare values and looking each row up is faster than sorting rows with a comparator.
    ascending.set(unsorted);
    ascending.sort();
    for (let row = 0; row < rowCount; row++) ranks[row * columnCount + column] = countBelow(ascending, unsorted[row]);
  }
  return { rowCount, columnCount, values: ranks };
}
