import type { ByteSource } from '../byte-source.js';
import type { Cell } from '../cells/cell.js';
import type { DecimalMark, TableMapping } from '../mapping.js';

export interface GridRow {
  /** Where the row begins, as an editor or a spreadsheet shows it. */
  line: number;
  cells: Cell[];
  /** Why the row could not be split into cells, if so. */
  damage?: string;
}

/** One way to see a file as rows of cells: a sheet of a workbook, or text split at one delimiter. */
export interface Grid {
  format: string;
  sheet?: string;
  /** The decimal mark that files of this kind mostly use. */
  usualDecimal: DecimalMark;
  /** Whether they use it so reliably that only the column itself can say otherwise. */
  isDecimalCertain: boolean;
  /** The first rows, among which to look for the header. */
  head: GridRow[];
  /** Every row from the first, in batches. Each call starts again. */
  rows(): AsyncIterable<GridRow[]> | Iterable<GridRow[]>;
}

export interface FileOptions extends Pick<TableMapping, 'encoding' | 'sheet'> {
  /** Whether bytes that are not text are replaced, rather than refused. */
  isLenient?: boolean;
}

export interface Format {
  recognises(firstBytes: Uint8Array): boolean;
  /** The grids that the file may be, the likeliest first. The header settles which it is. */
  open(source: ByteSource, options: FileOptions): Promise<Grid[]>;
}
