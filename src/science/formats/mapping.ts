import type { TableKind } from './rows.js';

export type DecimalMark = '.' | ',';

/** What the user says about a file. */
export interface TableMapping {
  holds: TableKind;
  /** Our name: the file's header. */
  columns?: Record<string, string>;
  /**
   * Our name: a value for every row. Where the file has that column too, the constant fills its empty cells, and a
   * cell that says otherwise is a fault: either could be the mistake, and data must not go to the wrong participant.
   */
  constants?: Record<string, string>;
  decimal?: DecimalMark;
  /** A WHATWG label, such as `windows-1252`. A byte-order mark overrides it. */
  encoding?: string;
  /** The name of a workbook's sheet. */
  sheet?: string;
}
