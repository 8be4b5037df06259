import { OpenFixation } from '../fixations.js';
import { GazeColumns } from '../gaze-columns.js';
import { ABSENT } from '../table/columns.js';
import { requireScreen, tabularFormat } from '../table/tabular-format.js';
import { isFarOff } from './surface.js';

/** Pupil Player's own default, below which it does not use a gaze point. */
const MIN_CONFIDENCE = 0.6;

/** Pupil Player's gaze_positions_on_surface. Times are seconds, and y points up. */
export const pupilCoreGaze = tabularFormat({
  name: 'pupil-core-gaze',
  knownBy: ['gaze_timestamp', 'x_norm', 'y_norm'],
  fits: (columns) => ['gaze_timestamp', 'x_norm', 'y_norm'].every((title) => columns.has(title)),

  start(reading) {
    const { columns, cursor, tape } = reading;
    const { width, height } = requireScreen(reading, 'surface');
    const time = columns.find('gaze_timestamp');
    const confidence = columns.find('confidence');
    const none = { x: ABSENT, y: ABSENT };
    const gaze = new GazeColumns(
      cursor,
      { left: none, right: none, cyclopean: { x: columns.find('x_norm'), y: columns.find('y_norm') } },
      {
        isPlaceholder: (x, y) => cursor.number(confidence) < MIN_CONFIDENCE || isFarOff(cursor, x, y),
        toScreenX: (x) => x * width,
        toScreenY: (y) => (1 - y) * height,
      },
    );
    return {
      write() {
        const timeMs = cursor.requiredTimeMs(time, 's');
        if (timeMs !== null) gaze.writeSample(tape, timeMs);
      },
    };
  },
});

/** Pupil Player's fixations_on_surface, which maps a fixation anew in each frame of the scene video. */
export const pupilCoreFixations = tabularFormat({
  name: 'pupil-core-fixations',
  knownBy: ['start_timestamp', 'duration', 'norm_pos_x', 'on_surf'],
  fits: (columns) =>
    ['start_timestamp', 'duration', 'norm_pos_x', 'norm_pos_y'].every((title) => columns.has(title)) &&
    columns.has('on_surf', 'on_srf', 'x_scaled'),

  start(reading) {
    const { columns, cursor, tape } = reading;
    const { width, height } = requireScreen(reading, 'surface');
    const [start, duration, x, y] = ['start_timestamp', 'duration', 'norm_pos_x', 'norm_pos_y'].map((title) =>
      columns.find(title),
    );
    const fixation = new OpenFixation(tape);
    let [currentMs, previousMs] = [NaN, NaN];
    return {
      write() {
        const startMs = cursor.requiredTimeMs(start, 's');
        // A frame in which one fixation gives way to the next lists both.
        if (startMs === null || startMs === previousMs) return;
        if (startMs !== currentMs) {
          [previousMs, currentMs] = [currentMs, startMs];
          fixation.begin({ x: NaN, y: NaN, startMs, durationMs: cursor.number(duration) });
        }
        const [across, up] = [cursor.number(x), cursor.number(y)];
        if (!isFarOff(cursor, across, up)) fixation.average(across * width, (1 - up) * height);
      },
      end: () => fixation.close(),
    };
  },
});
