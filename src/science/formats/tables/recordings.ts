import { DateColumn } from '../cells/dates.js';
import { looksLikeIdentity } from '../identity-columns.js';
import { MAX_HELD_ROWS } from '../limits.js';
import { previewBody } from '../read-body.js';
import { readRecording, readSpan, RECORDING_COLUMNS } from './shared-columns.js';
import type { Table } from './table.js';

export const recordings: Table<'recordings'> = {
  kind: 'recordings',
  columns: { ...RECORDING_COLUMNS, start: 'time', end: 'time', date: 'text' },
  required: ['participant', 'task'],
  maxRows: MAX_HELD_ROWS,
  hasAttributes: true,
  // Here `ad` is the advert that was shown, not Turkish for a name.
  reasonToLeaveOut: (name) => (name !== 'ad' && looksLikeIdentity(name) ? 'it looks like an identity' : undefined),

  async start(binding, findings) {
    const column = binding.columns.get('date');
    const dates = column && new DateColumn(column, binding.options.dateOrder);
    if (dates) {
      await previewBody(binding, findings, (row, isBroken) => {
        if (!isBroken) dates.observe(row);
      });
      dates.settle(findings);
    }
    return (row, attributes) => ({
      line: row.line,
      ...readRecording(row),
      ...readSpan(row),
      date: dates?.read(row) ?? null,
      attributes: attributes.read(row),
    });
  },
};
