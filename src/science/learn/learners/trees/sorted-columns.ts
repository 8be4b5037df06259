import type { Inputs } from '../learner.js';
import { countBelow } from './count-below.js';

/** A row's place is its position in the column's ascending order. Tied rows have neighbouring places. */
export interface SortedColumn {
  placeOfRow: Int32Array;
  rowAt: Int32Array;
  valueAt: Float64Array;
}

export function sortColumns({ rowCount, columnCount, values }: Inputs): SortedColumn[] {
  const tiesSeen = new Int32Array(rowCount);
  return Array.from({ length: columnCount }, (_, column) => {
    const valueAt = new Float64Array(rowCount);
    for (let row = 0; row < rowCount; row++) valueAt[row] = values[row * columnCount + column];
    // Sorting bare values and looking each row up is several times as fast as sorting rows with a comparator.
    valueAt.sort();
    const placeOfRow = new Int32Array(rowCount);
    const rowAt = new Int32Array(rowCount);
    tiesSeen.fill(0);
    for (let row = 0; row < rowCount; row++) {
      const firstTied = countBelow(valueAt, values[row * columnCount + column]);
      const place = firstTied + tiesSeen[firstTied]++;
      placeOfRow[row] = place;
      rowAt[place] = row;
    }
    return { placeOfRow, rowAt, valueAt };
  });
}
