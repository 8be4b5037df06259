import type { Value } from '../values.js';
import { type Cells, type ColumnBatch, valueAt } from './table.js';

export type CellFormat = (value: Value) => string;

const PIECE_CHARACTERS = 64 * 1024;

/** A batch as delimited text, in pieces of whole lines. `formats` has one entry a column. */
export function* toLines({ rows, cells }: ColumnBatch, formats: CellFormat[], delimiter: string): Generator<string> {
  const writers = cells.map((column, index) =>
    cellWriter(column, formats[index], index === cells.length - 1 ? '\n' : delimiter),
  );
  let piece = '';
  for (let row = 0; row < rows; row++) {
    for (const write of writers) piece += write(row);
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  if (piece !== '') yield piece;
}

/** Most cells of a stream repeat the one above, and are not formatted again. */
function cellWriter(cells: Cells, format: CellFormat, ending: string): (row: number) => string {
  let above: Value | undefined;
  let text = '';
  return (row) => {
    const value = valueAt(cells, row);
    if (value !== above) text = format(value) + ending;
    above = value;
    return text;
  };
}
