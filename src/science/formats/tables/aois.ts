import { AOI_KINDS } from '../../streams.js';
import { MAX_HELD_ROWS } from '../limits.js';
import { readOutline } from './aoi-outline.js';
import { readSpan, readStimulus } from './shared-columns.js';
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
    shape: 'text',
    points: 'text',
    start: 'time',
    end: 'time',
    kind: 'text',
    text: 'text',
    line: 'count',
    rank: 'count',
  },
  required: ['stimulus', 'aoi'],
  requiredOneOf: [['x', 'y', 'width', 'height'], ['points']],
  maxRows: MAX_HELD_ROWS,
  start: () => (row) => ({
    line: row.line,
    stimulus: readStimulus(row),
    aoi: row.code('aoi'),
    ...readOutline(row),
    ...readSpan(row),
    kind: row.choice('kind', AOI_KINDS, 'region'),
    text: row.text('text'),
    textLine: row.wholeNumber('line', 0, MAX_LINE_OR_RANK),
    rank: row.wholeNumber('rank', 0, MAX_LINE_OR_RANK),
  }),
};
