import type { Eye } from '../../streams.js';
import { cellText, isMissingNumber } from '../cells/cell.js';
import type { RowReader } from '../cells/row-reader.js';
import { parseYesNo } from '../cells/yes-no.js';
import { errorAt } from '../findings.js';
import type { Binding } from '../header/bind-columns.js';
import { MAX_STREAM_ROWS } from '../limits.js';
import type { SampleRow } from '../rows.js';
import { LOST_SAMPLE } from '../stream-warnings.js';
import { ClockWatch } from './clock-watch.js';
import { readEye, readRecording, readStimulusOrTask, RECORDING_COLUMNS } from './shared-columns.js';
import type { Table } from './table.js';

interface GazeColumns {
  /** Without one, the `eye` column says. */
  eye?: Eye;
  x: string;
  y: string;
  pupil: string;
}

const GAZE_COLUMNS: GazeColumns[] = [
  { x: 'x', y: 'y', pupil: 'pupil' },
  { eye: 'left', x: 'left_x', y: 'left_y', pupil: 'left_pupil' },
  { eye: 'right', x: 'right_x', y: 'right_y', pupil: 'right_pupil' },
];
/** No tracker takes samples this close in milliseconds, and every tracker does in seconds. */
const LEAST_INTERVAL_MS = 0.25;

export const samples: Table<'samples'> = {
  kind: 'samples',
  columns: {
    ...RECORDING_COLUMNS,
    stimulus: 'text',
    time: 'time',
    eye: 'text',
    x: 'pixels',
    y: 'pixels',
    pupil: 'number',
    left_x: 'pixels',
    left_y: 'pixels',
    left_pupil: 'number',
    right_x: 'pixels',
    right_y: 'pixels',
    right_pupil: 'number',
    fixation: 'text',
  },
  required: ['participant', 'task', 'time'],
  requiredOneOf: GAZE_COLUMNS.map(({ x, y }) => [x, y]),
  isStream: true,
  maxRows: MAX_STREAM_ROWS,

  start(binding) {
    const gazeColumns = findGazeColumns(binding);
    const clocks = new ClockWatch();
    let lastMs = NaN;
    return (row) => {
      const recording = readRecording(row);
      const { participant, task, attempt } = recording;
      const timeMs = row.timeMs('time') ?? row.fault('time', 'Every row needs its time.') ?? NaN;
      const gazes = gazeColumns.map((columns) => readGaze(row, columns));
      const inFixation = readFlag(row);
      const stimulus = readStimulusOrTask(row, task);
      if (!row.isFaulty && gazes.every(({ x }) => Number.isNaN(x))) row.warn(LOST_SAMPLE);
      if (timeMs > lastMs && timeMs - lastMs < LEAST_INTERVAL_MS) {
        row.warn(`Samples are under ${LEAST_INTERVAL_MS} ms apart. Times are read as milliseconds, not seconds.`);
      }
      lastMs = timeMs;
      clocks.see(row, recording, timeMs);
      return { line: row.line, participant, task, attempt, timeMs, gazes, inFixation, stimulus };
    };
  },
};

function findGazeColumns({ columns, header }: Binding): GazeColumns[] {
  const found = GAZE_COLUMNS.filter(({ x, y }) => columns.has(x) || columns.has(y));
  const lacking = found.flatMap(({ x, y }) => [x, y]).find((name) => !columns.has(name));
  if (lacking !== undefined) {
    const message = 'A position needs both x and y. Add this column, or remove its twin.';
    throw errorAt('missing-column', { line: header.row.line, column: lacking, message });
  }
  return found.map((names) => (columns.has(names.pupil) ? names : { ...names, pupil: 'pupil' }));
}

function readGaze(row: RowReader, columns: GazeColumns): SampleRow['gazes'][number] {
  const [x, y] = [row.number(columns.x), row.number(columns.y)];
  const pupil = row.number(columns.pupil) ?? NaN;
  const isLost = x === null || y === null;
  return { eye: columns.eye ?? readEye(row), x: isLost ? NaN : x, y: isLost ? NaN : y, pupil: pupil > 0 ? pupil : NaN };
}

function readFlag(row: RowReader): boolean | null {
  const text = cellText(row.cell('fixation'));
  if (isMissingNumber(text)) return null;
  return parseYesNo(text) ?? row.fault('fixation', 'The flag must be 1 or 0, or yes or no.');
}
