import { isMissing } from '../cells/cell.js';
import { DateColumn } from '../cells/dates.js';
import type { RowReader } from '../cells/row-reader.js';
import { parseYesNo } from '../cells/yes-no.js';
import { looksLikeIdentity } from '../identity-columns.js';
import { MAX_HELD_ROWS } from '../limits.js';
import { previewBody } from '../read-body.js';
import { readSetup, SETUP_COLUMNS } from './setup-columns.js';
import { readRecording, readSpan, RECORDING_COLUMNS } from './shared-columns.js';
import type { Table } from './table.js';

export const recordings: Table<'recordings'> = {
  kind: 'recordings',
  columns: { ...RECORDING_COLUMNS, start: 'time', end: 'time', date: 'text', excluded: 'text', ...SETUP_COLUMNS },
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
      setup: readSetup(row),
      excluded: readExclusion(row),
      attributes: attributes.read(row),
    });
  },
};

function readExclusion(row: RowReader): string | null {
  const reason = row.text('excluded');
  if (reason === null || isMissing(reason)) return null;
  const isExcluded = parseYesNo(reason);
  if (isExcluded === null) return reason;
  return isExcluded ? 'Marked as excluded in the recordings table' : null;
}
