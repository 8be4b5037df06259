import { AOI_KINDS } from '../../streams.js';
import { MAX_HELD_ROWS, MAX_STIMULUS_CHARACTERS } from '../limits.js';
import { checkSize } from './shared-columns.js';
import type { Table } from './table.js';

const MAX_LINE_OR_RANK = 1_000_000;

export const aois: Table<'aois'> = {
  kind: 'aois',
  columns: {
    stimulus: 'text',
    aoi: 'text',
    x: 'pixels',
    y: 'pixels',
    width: 'pixels',
    height: 'pixels',
    kind: 'text',
    text: 'text',
    line: 'count',
    rank: 'count',
  },
  required: ['stimulus', 'aoi', 'x', 'y', 'width', 'height'],
  maxRows: MAX_HELD_ROWS,
  start: () => (row) => ({
    line: row.line,
    stimulus: row.code('stimulus', MAX_STIMULUS_CHARACTERS),
    aoi: row.code('aoi'),
    x: row.requiredNumber('x'),
    y: row.requiredNumber('y'),
    width: checkSize(row, 'width', row.requiredNumber('width')),
    height: checkSize(row, 'height', row.requiredNumber('height')),
    kind: row.choice('kind', AOI_KINDS, 'region'),
    text: row.text('text'),
    textLine: row.wholeNumber('line', 0, MAX_LINE_OR_RANK),
    rank: row.wholeNumber('rank', 0, MAX_LINE_OR_RANK),
  }),
};
