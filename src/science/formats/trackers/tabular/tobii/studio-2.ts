import { errorAt } from '../../../findings.js';
import type { EyeColumns } from '../gaze-columns.js';
import { tabularFormat } from '../table/tabular-format.js';
import { toSetup, writeClick, writeKey, writeLogged } from './conventions.js';
import { studioRows } from './studio-rows.js';

/** A lost mean is at 0, 0. A lost eye is at minus the screen's size, and no screen is smaller than 640 by 480. */
function isPlaceholder(x: number, y: number): boolean {
  return (x === 0 && y === 0) || (x <= -640 && y <= -480 && Number.isInteger(x) && Number.isInteger(y));
}

/** The All-Data, Fixation-Data, Event-Data and Combined-Data exports. */
export const tobiiStudio2 = tabularFormat({
  name: 'tobii-studio-2',
  knownBy: ['Timestamp', 'MappedFixationPointX or GazePointXLeft'],
  fits: (columns) =>
    columns.has('Timestamp') &&
    (columns.has('MappedFixationPointX', 'MappedGazeDataPointX', 'GazePointXLeft', 'GazePointXRight') ||
      (columns.has('GazePointX') && columns.has('StimuliName', 'ValidityLeft', 'FixationIndex')) ||
      (columns.has('EventKey') && columns.has('Descriptor'))),

  async start(reading) {
    const { columns, cursor, tape } = reading;
    const { preamble } = columns;
    if (/^Coordinate unit:? +(?!pixel)\S/im.test(preamble)) {
      const message = 'The positions are not in pixels. Export the file again with pixels as its coordinate unit.';
      throw errorAt('unreadable-file', { line: columns.row.line, message });
    }
    const resolution = /^(?:Screen|Recording) resolution:? +(\S.*)/im.exec(preamble)?.[1];
    if (resolution) tape.setup(toSetup(resolution));

    const point = (title: string): EyeColumns => ({ x: columns.find(`${title}X`), y: columns.find(`${title}Y`) });
    const eye = (side: string): EyeColumns => ({
      x: columns.find(`GazePointX${side}`),
      y: columns.find(`GazePointY${side}`),
      pupil: columns.find(`Pupil${side}`),
      validity: columns.find(`Validity${side}`),
    });
    const [event, data1, data2, descriptor] = ['Event', 'Data1', 'Data2', 'Descriptor'].map((title) =>
      columns.find(title),
    );
    const fixationDuration = columns.find('FixationDuration');

    const rows = await studioRows(reading, {
      time: columns.find('Timestamp'),
      media: columns.find('StimuliName'),
      mediaPlace: point('MediaPos'),
      left: eye('Left'),
      right: eye('Right'),
      gaze: point('GazePoint'),
      gazeOnMedia: point('MappedGazeDataPoint'),
      fixationIndex: columns.find('FixationIndex'),
      fixationDuration,
      fixationOnMedia: point('MappedFixationPoint'),
      sampleMarks: [columns.find('Number'), columns.find('ValidityLeft', 'ValidityRight', 'GazePointX')],
      eventMarks: [event],
      isPlaceholder,
      isInFixation: () => cursor.has(fixationDuration),
      writeEvents(timeMs) {
        const name = cursor.text(event);
        if (/^key/i.test(name)) writeKey(tape, timeMs, cursor.raw(descriptor));
        else if (/MouseClick$/i.test(name)) writeClick(tape, timeMs, cursor.number(data1), cursor.number(data2));
        else writeLogged(tape, timeMs, name, cursor.text(descriptor));
      },
    });
    return { ...rows, widthOf: ({ cells }) => (cells[event] ? null : columns.titles.length) };
  },
});
