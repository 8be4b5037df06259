import type { AttributeDefinitions } from '../participants/attributes.js';
import type { TableKind } from './rows.js';

export type DecimalMark = '.' | ',';
export type DateOrder = 'dmy' | 'mdy';

/** What the user says about a file. */
export interface TableMapping {
  holds: TableKind;
  /** Where the content should not decide: a tracker's format, `vips` for AOIs, or `table` for a plain table. */
  format?: string;
  /** Our name: the file's header. */
  columns?: Record<string, string>;
  /**
   * Our name: a value for every row. Where the file has that column too, the constant fills its empty cells, and a
   * cell that says otherwise is a fault: either could be the mistake, and data must not go to the wrong participant.
   */
  constants?: Record<string, string>;
  /** For labels with a column an annotator: the headers of those columns. Any others are then ignored. */
  annotators?: string[];
  decimal?: DecimalMark;
  /** A WHATWG label, such as `windows-1252`. A byte-order mark overrides it. */
  encoding?: string;
  /** The name of a workbook's sheet. */
  sheet?: string;
  /** For dates such as 03/04/2015, where their column does not settle it. */
  dateOrder?: DateOrder;
  /** The declared attributes of participants. Only a roster is read by them. */
  attributes?: AttributeDefinitions;
  /** YYYY-MM-DD. With it, a date of birth must be one that a living person could have. */
  today?: string;
}
