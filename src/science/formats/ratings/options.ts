import type { TableMapping } from '../mapping.js';

export interface RatingsOptions extends Pick<TableMapping, 'encoding' | 'sheet' | 'decimal' | 'annotators'> {
  /** The headers of a table with a row a label. */
  columns?: [item: string, annotator: string, value: string];
}

export const AS_ROWS = 'For a row a label, give `--columns ITEM,ANNOTATOR,VALUE`.';
export const AS_COLUMNS = 'For a column an annotator, name those columns with `--annotators A,B`.';
