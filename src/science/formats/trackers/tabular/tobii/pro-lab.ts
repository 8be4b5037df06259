import { type EyeColumns, GazeColumns } from '../gaze-columns.js';
import { Scene } from '../scene.js';
import { ABSENT, type Columns } from '../table/columns.js';
import { missingColumns, type Reading, tabularFormat } from '../table/tabular-format.js';
import { isInvalid, namesMedia, RepeatedFixations, writeClick, writeKey, writeLogged } from './conventions.js';
import { findDuration, findFractions, findPoint, findTime, setupReader } from './pro-lab-columns.js';
import { ProLabMedia } from './pro-lab-media.js';

/** The data export. DACS is Tobii's name for the screen's coordinates, and MCS for the media's. */
export const tobiiProLab = tabularFormat({
  name: 'tobii-pro-lab',
  knownBy: ['Recording timestamp', 'Gaze point X or Fixation point X'],
  // An export with only another of its clocks is recognised, so that it can be told what it lacks.
  fits: (columns) =>
    columns.has(/^(?:recording|computer|eyetracker)timestamp(?:[mu]s)?$/) &&
    columns.has('Eye movement type', 'Sensor', /^(?:gaze|fixation)point(?:left|right)?x(?:dacspx|px|mcsnorm)?$/),

  async start(reading) {
    const { columns, cursor, tape } = reading;
    const [time, timeUnit] = findTime(columns);
    if (time === ABSENT) throw missingColumns(columns, 'the column "Recording timestamp"');
    const participant = columns.find('Participant name');
    const recording = columns.find('Recording name');
    const readSetup = setupReader(columns, cursor);
    const scene = new Scene(tape, () => fixations.close());
    const media = new ProLabMedia(reading, scene);
    const gaze = findGaze(reading, media);
    const { fixations, fixationId } = findFixations(reading, media, gaze);
    const isGazeRow = gazeRowTest(reading);
    const writeEvents = eventWriter(reading);
    const hasMedia = await namesMedia(reading, media.name);

    return {
      write() {
        const timeMs = cursor.requiredTimeMs(time, timeUnit);
        if (timeMs === null) return;
        if (scene.enter(cursor.code(participant), cursor.code(recording))) {
          fixations.restart();
          tape.setup(readSetup());
        }
        const isGaze = isGazeRow();
        // An event's row leaves the stimulus out while it is still shown.
        if (hasMedia && (isGaze || cursor.has(media.name))) media.follow();
        if (isGaze) {
          if (gaze.isExported) gaze.writeSample(tape, timeMs);
          fixations.see(fixationId(), timeMs);
        }
        writeEvents(timeMs);
      },
      end: () => fixations.close(),
    };
  },
});

function hasMediaSize(columns: Columns): boolean {
  return columns.has(/^presentedmediawidth/) && columns.has(/^presentedmediaheight/);
}

function findGaze({ columns, cursor }: Reading, media: ProLabMedia): GazeColumns {
  const eyesBy = (find: typeof findPoint): Record<'left' | 'right' | 'cyclopean', EyeColumns> => {
    const eye = (side: string): EyeColumns => ({
      ...find(columns, `Gaze point ${side}`),
      pupil: columns.find(`Pupil diameter ${side} [mm]`, `Pupil diameter ${side}`),
      validity: columns.find(`Validity ${side}`),
    });
    return { left: eye('left'), right: eye('right'), cyclopean: find(columns, 'Gaze point') };
  };
  const inPixels = new GazeColumns(cursor, eyesBy(findPoint), { isInvalid });
  if (inPixels.isExported || !hasMediaSize(columns)) return inPixels;
  return new GazeColumns(cursor, eyesBy(findFractions), {
    isInvalid,
    toScreenX: (x) => media.toScreen('x', x),
    toScreenY: (y) => media.toScreen('y', y),
  });
}

function findFixations(
  { columns, cursor, tape }: Reading,
  media: ProLabMedia,
  gaze: GazeColumns,
): { fixations: RepeatedFixations; fixationId: () => string } {
  const type = columns.find('Eye movement type');
  const index = columns.find('Eye movement type index');
  const [duration, durationUnit] = findDuration(columns);
  const pixels = findPoint(columns, 'Fixation point');
  const fractions = findFractions(columns, 'Fixation point');
  const point = pixels.x === ABSENT && hasMediaSize(columns) ? fractions : pixels;
  if (!gaze.isExported && (point.x === ABSENT || duration === ABSENT)) {
    throw missingColumns(columns, 'the gaze points in pixels, or the fixation points in pixels and their durations');
  }
  const on = (axis: 'x' | 'y'): number =>
    point === pixels ? cursor.number(point[axis]) : media.toScreen(axis, cursor.number(point[axis]));
  let runs = 0;

  return {
    fixations: new RepeatedFixations(tape, gaze, (startMs) => ({
      x: on('x'),
      y: on('y'),
      startMs,
      durationMs: cursor.timeMs(duration, durationUnit),
    })),
    fixationId() {
      const isInFixation = type === ABSENT ? cursor.has(point.x) : cursor.text(type) === 'Fixation';
      if (!isInFixation) runs++;
      if (!isInFixation || duration === ABSENT) return '';
      return cursor.text(index) || [runs, cursor.text(duration), cursor.text(point.x), cursor.text(point.y)].join();
    },
  };
}

/** Each sensor has rows of its own. An export without the Sensor column shows which by the cells that are filled. */
function gazeRowTest({ columns, cursor }: Reading): () => boolean {
  const sensor = columns.find('Sensor');
  if (sensor !== ABSENT) return () => /^eye ?tracker$/i.test(cursor.text(sensor));
  const ownMark = columns.find('Validity left', 'Validity right', /^eyetrackertimestamp/);
  if (ownMark !== ABSENT) return () => cursor.has(ownMark);
  const otherMarks = ['Event', /^mousepositionx/, /^gyrox/, /^accelerometerx/].map((title) => columns.find(title));
  return () => !otherMarks.some((column) => cursor.has(column));
}

function eventWriter({ columns, cursor, tape }: Reading): (timeMs: number) => void {
  const event = columns.find('Event');
  const value = columns.find('Event value');
  const mouse = findPoint(columns, 'Mouse position');
  // A click's row has no position, so it is where the mouse last moved to.
  let [x, y] = [NaN, NaN];

  return (timeMs) => {
    const name = cursor.text(event);
    if (name === 'RecordingStart') x = y = NaN;
    if (cursor.has(mouse.x) && cursor.has(mouse.y)) {
      [x, y] = [cursor.number(mouse.x), cursor.number(mouse.y)];
      if (name === '') tape.event({ timeMs, type: 'mousemove', x, y });
    }
    if (name === '') return;
    if (/^keyboard ?event$/i.test(name)) writeKey(tape, timeMs, cursor.raw(value));
    else if (!/^mouse ?event$/i.test(name)) writeLogged(tape, timeMs, name, cursor.text(value));
    else if (/^down\b/i.test(cursor.text(value))) writeClick(tape, timeMs, x, y);
  };
}
