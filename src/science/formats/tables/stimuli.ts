import { MAX_HELD_ROWS, MAX_STIMULUS_CHARACTERS } from '../limits.js';
import { checkSize, readUrl } from './shared-columns.js';
import type { Table } from './table.js';

export const stimuli: Table<'stimuli'> = {
  kind: 'stimuli',
  columns: { stimulus: 'text', width: 'pixels', height: 'pixels', url: 'text', image: 'text' },
  required: ['stimulus'],
  maxRows: MAX_HELD_ROWS,

  start({ columns }, findings) {
    if (columns.has('image')) findings.warn('Images are not stored, so the image column was ignored.');
    return (row) => ({
      line: row.line,
      stimulus: row.code('stimulus', MAX_STIMULUS_CHARACTERS),
      width: checkSize(row, 'width', row.number('width')),
      height: checkSize(row, 'height', row.number('height')),
      url: readUrl(row),
    });
  },
};
