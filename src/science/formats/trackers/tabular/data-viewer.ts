import { toEye, writeFixation } from './fixations.js';
import { type EyeColumns, GazeColumns } from './gaze-columns.js';
import { Scene } from './scene.js';
import { ABSENT } from './table/columns.js';
import { missingColumns, tabularFormat } from './table/tabular-format.js';

const SESSION_TITLES = ['RECORDING_SESSION_LABEL', 'DATA_FILE'];
const TRIAL_TITLES = ['TRIAL_INDEX', 'TRIAL_LABEL'];

/** EyeLink Data Viewer's fixation report, whose times count from the start of each trial. */
export const dataViewerFixations = tabularFormat({
  name: 'eyelink-fixation-report',
  knownBy: ['CURRENT_FIX_X', 'CURRENT_FIX_Y', 'CURRENT_FIX_DURATION'],
  fits: (columns) => columns.has('CURRENT_FIX_X', 'CURRENT_FIX_DURATION', 'CURRENT_FIX_START'),

  start({ columns, cursor, tape }) {
    const [x, y, start, end, duration] = ['X', 'Y', 'START', 'END', 'DURATION'].map((title) =>
      columns.find(`CURRENT_FIX_${title}`),
    );
    if ([x, y].includes(ABSENT) || (duration === ABSENT && [start, end].includes(ABSENT))) {
      throw missingColumns(columns, 'CURRENT_FIX_X, CURRENT_FIX_Y and CURRENT_FIX_DURATION');
    }
    const session = columns.find(...SESSION_TITLES);
    const trial = columns.find(...TRIAL_TITLES);
    const eye = columns.find('EYE_USED');
    // Either of these falls back when a trial begins.
    const progress = columns.find('CURRENT_FIX_INDEX', 'CURRENT_FIX_START', 'CURRENT_FIX_END');
    const scene = new Scene(tape);
    let [trials, reached] = [0, Infinity];

    function countTrials(): string {
      const now = cursor.number(progress);
      if (now <= reached && ++trials === 2) {
        cursor.warn('The report has no TRIAL_INDEX, so its trials were numbered by where the fixations start again.');
      }
      if (!Number.isNaN(now)) reached = now;
      return trials === 0 ? '' : String(trials);
    }

    return {
      write() {
        if (scene.enter(cursor.code(session))) [trials, reached] = [0, Infinity];
        scene.beginTrial(trial === ABSENT ? countTrials() : cursor.code(trial), true);
        writeFixation(tape, toEye(cursor.text(eye)), {
          x: cursor.number(x),
          y: cursor.number(y),
          startMs: cursor.number(start),
          endMs: cursor.number(end),
          durationMs: cursor.number(duration),
        });
      },
    };
  },
});

/** Data Viewer's sample report, whose times are the tracker's own. */
export const dataViewerSamples = tabularFormat({
  name: 'eyelink-sample-report',
  knownBy: ['TIMESTAMP', 'LEFT_GAZE_X or RIGHT_GAZE_X'],
  // Other programs use the same words in lower case, for fractions of the screen.
  fits: (columns) =>
    columns.has('TIMESTAMP') &&
    columns.has('LEFT_GAZE_X', 'RIGHT_GAZE_X', 'AVERAGE_GAZE_X') &&
    (columns.titles.includes('TIMESTAMP') || columns.has(...SESSION_TITLES, 'SAMPLE_MESSAGE', 'SAMPLE_INDEX')),

  start({ columns, cursor, tape }) {
    const eye = (side: string): EyeColumns => ({
      x: columns.find(`${side}_GAZE_X`),
      y: columns.find(`${side}_GAZE_Y`),
      pupil: columns.find(`${side}_PUPIL_SIZE`),
      flag: columns.find(`${side}_FIX_INDEX`),
    });
    const gaze = new GazeColumns(
      cursor,
      { left: eye('LEFT'), right: eye('RIGHT'), cyclopean: eye('AVERAGE') },
      { meansFixation: (index) => index !== '' },
    );
    if (!gaze.isExported) throw missingColumns(columns, 'both GAZE_X and GAZE_Y of an eye');
    const time = columns.find('TIMESTAMP');
    const session = columns.find(...SESSION_TITLES);
    const trial = columns.find(...TRIAL_TITLES);
    const message = columns.find('SAMPLE_MESSAGE');
    const scene = new Scene(tape);

    return {
      write() {
        const timeMs = cursor.requiredTimeMs(time, 'ms');
        if (timeMs === null) return;
        scene.enter(cursor.code(session));
        scene.beginTrial(cursor.code(trial));
        if (cursor.has(message)) tape.message(timeMs, cursor.text(message));
        gaze.writeSample(tape, timeMs);
      },
    };
  },
});
