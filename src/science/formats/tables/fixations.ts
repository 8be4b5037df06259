import { toFixation } from '../fixation.js';
import { BOTCHED_FIXATION } from '../stream-warnings.js';
import { MAX_STREAM_ROWS } from '../limits.js';
import { ClockWatch } from './clock-watch.js';
import { readEye, readRecording, readStimulusOrTask, RECORDING_COLUMNS } from './shared-columns.js';
import type { Table } from './table.js';

export const fixations: Table<'fixations'> = {
  kind: 'fixations',
  columns: {
    ...RECORDING_COLUMNS,
    stimulus: 'text',
    eye: 'text',
    x: 'pixels',
    y: 'pixels',
    start: 'time',
    end: 'time',
    duration: 'duration',
  },
  required: ['participant', 'task', 'x', 'y'],
  requiredOneOf: [['duration'], ['start', 'end']],
  isStream: true,
  maxRows: MAX_STREAM_ROWS,

  start() {
    const clocks = new ClockWatch();
    return (row) => {
      const recording = readRecording(row);
      const { participant, task, attempt } = recording;
      const fixation = toFixation({
        x: row.number('x'),
        y: row.number('y'),
        startMs: row.timeMs('start'),
        endMs: row.timeMs('end'),
        durationMs: row.number('duration'),
        stimulus: readStimulusOrTask(row, task),
      });
      if (!fixation && !row.isFaulty) row.warn(BOTCHED_FIXATION);
      if (fixation && fixation.durationMs < 1)
        row.warn('A fixation lasts under 1 ms. Times are read as milliseconds, not seconds.');
      clocks.see(row, recording, fixation?.startMs ?? null);
      return { line: row.line, participant, task, attempt, eye: readEye(row), fixation };
    };
  },
};
