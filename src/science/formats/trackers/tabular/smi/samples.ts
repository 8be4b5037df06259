import { cellText } from '../../../cells/cell.js';
import { type EyeColumns, GazeColumns } from '../gaze-columns.js';
import { Scene } from '../scene.js';
import { ABSENT } from '../table/columns.js';
import { missingColumns, tabularFormat } from '../table/tabular-format.js';
import { GAZE_CONVENTIONS, messageFrom, readSetup, toStimulus, writeMessage } from './conventions.js';

/** From the IDF Converter, or BeGaze's legacy export. POR is the point of regard; `Raw` is in the camera's image. */
export const smiSamples = tabularFormat({
  name: 'smi-samples',
  knownBy: ['Time', 'Type', 'L POR X [px] or R POR X [px]'],
  fits: (columns) => columns.has('Time') && columns.has(/^[lrb](?:por|raw)xpx$/),

  start({ columns, cursor, tape }) {
    const eye = (side: string): EyeColumns => ({
      x: columns.find(`${side} POR X [px]`),
      y: columns.find(`${side} POR Y [px]`),
      flag: columns.find(`${side} Event Info`),
      pupil: columns.find(
        ...['Mapped Diameter [mm]', 'Pupil Diameter [mm]', 'Dia [px]', 'Dia X [px]'].map((size) => `${side} ${size}`),
      ),
    });
    const gaze = new GazeColumns(cursor, { left: eye('L'), right: eye('R'), cyclopean: eye('B') }, GAZE_CONVENTIONS);
    if (!gaze.isExported) throw missingColumns(columns, 'the gaze position (POR X and POR Y)');
    const { preamble } = columns;
    const [time, type, stimulus] = ['Time', 'Type', 'Stimulus'].map((title) => columns.find(title));
    const trialColumn = columns.find('Trial', 'Set');
    // One trial is how the tracker writes a run that was never divided.
    const trial = /Trial Count: +1\b/.test(preamble) ? ABSENT : trialColumn;
    const firstOfMessage = Math.max(time, type, trialColumn) + 1;
    const scene = new Scene(tape);
    tape.setup(readSetup(preamble));

    return {
      widthOf: ({ cells }) => (cellText(cells[type] ?? '') === 'MSG' ? null : columns.titles.length),
      write() {
        const timeMs = cursor.requiredTimeMs(time, 'us');
        if (timeMs === null) return;
        scene.beginTrial(cursor.code(trial));
        if (cursor.text(type) === 'MSG') {
          writeMessage(tape, stimulus === ABSENT ? scene : null, timeMs, messageFrom(cursor.row, firstOfMessage));
          return;
        }
        if (stimulus !== ABSENT) scene.show(toStimulus(cursor.code(stimulus)));
        gaze.writeSample(tape, timeMs);
      },
    };
  },
});
