import { MAX_HELD_ROWS } from '../limits.js';
import { readRecording, readSpan, RECORDING_COLUMNS } from './shared-columns.js';
import type { Table } from './table.js';

export const recordings: Table<'recordings'> = {
  kind: 'recordings',
  columns: { ...RECORDING_COLUMNS, start: 'time', end: 'time' },
  required: ['participant', 'task'],
  maxRows: MAX_HELD_ROWS,
  hasAttributes: true,
  start: () => (row, attributes) => ({
    line: row.line,
    ...readRecording(row),
    ...readSpan(row),
    attributes: attributes.read(row),
  }),
};
