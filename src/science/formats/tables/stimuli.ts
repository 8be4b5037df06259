import { MAX_HELD_ROWS } from '../limits.js';
import { checkSize, readStimulus, readUrl } from './shared-columns.js';
import type { Table } from './table.js';

const MAX_PATH_CHARACTERS = 1_000;

export const stimuli: Table<'stimuli'> = {
  kind: 'stimuli',
  columns: { stimulus: 'text', width: 'pixels', height: 'pixels', url: 'text', image: 'text' },
  required: ['stimulus'],
  maxRows: MAX_HELD_ROWS,

  start: () => (row) => ({
    line: row.line,
    stimulus: readStimulus(row),
    width: checkSize(row, 'width', row.number('width')),
    height: checkSize(row, 'height', row.number('height')),
    url: readUrl(row),
    image: row.optionalCode('image', MAX_PATH_CHARACTERS),
  }),
};
