import { MAX_HELD_ROWS } from '../limits.js';
import type { Table } from './table.js';

export const tasks: Table<'tasks'> = {
  kind: 'tasks',
  columns: { task: 'text', prompt: 'text' },
  required: ['task'],
  maxRows: MAX_HELD_ROWS,
  hasAttributes: true,
  start: () => (row, attributes) => ({
    line: row.line,
    task: row.code('task'),
    prompt: row.text('prompt'),
    attributes: attributes.read(row),
  }),
};
