import { isMissing } from '../cells/cell.js';
import type { RowReader } from '../cells/row-reader.js';
import { MAX_LABEL_ROWS } from '../limits.js';
import type { LabelRow } from '../rows.js';
import { readRecording, readSpan, readStimulusOrTask, RECORDING_COLUMNS } from './shared-columns.js';
import type { Table } from './table.js';

export const labels: Table<'labels'> = {
  kind: 'labels',
  columns: {
    ...RECORDING_COLUMNS,
    annotator: 'text',
    value: 'text',
    start: 'time',
    end: 'time',
    stimulus: 'text',
    aoi: 'text',
  },
  required: ['participant', 'task', 'annotator', 'value'],
  maxRows: MAX_LABEL_ROWS,
  start: () => readLabel,
};

function readLabel(row: RowReader): LabelRow | null {
  if (row.text('value') === null) {
    row.warn('A row with no value is no label, and was left out.');
    return null;
  }
  const { participant, task, attempt } = readRecording(row);
  const annotator = row.code('annotator');
  const value = row.code('value');
  // "Not applicable" is a category in many schemes.
  if (isMissing(value)) row.warn('A value that often stands for missing was kept as a label. Empty it if it is none.');
  const { startMs, endMs } = readSpan(row);
  if ((startMs === null) !== (endMs === null)) {
    row.fault(startMs === null ? 'start' : 'end', 'The label of a span needs both a start and an end.');
  }
  const aoi = row.optionalCode('aoi');
  const stimulus = aoi === null ? null : readStimulusOrTask(row, task);
  return { line: row.line, participant, task, attempt, annotator, value, startMs, endMs, stimulus, aoi };
}
