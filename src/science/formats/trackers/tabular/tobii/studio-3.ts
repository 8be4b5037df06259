import type { EyeColumns } from '../gaze-columns.js';
import { tabularFormat } from '../table/tabular-format.js';
import { writeClick, writeKey, writeLogged } from './conventions.js';
import { studioRows } from './studio-rows.js';

/** ADCS is Tobii's name for the screen's coordinates, and MCS for the media's. */
export const tobiiStudio3 = tabularFormat({
  name: 'tobii-studio-3',
  knownBy: ['RecordingTimestamp', 'GazePointX (ADCSpx) or FixationPointX (MCSpx)'],
  // Pro Lab's titles differ from these by little more than spaces, but it has no GazeEventType and no ADCS.
  fits: (columns) =>
    columns.has('RecordingTimestamp') &&
    !columns.has('Eye movement type', 'Sensor') &&
    columns.has(/adcspx$/, 'GazeEventType', 'FixationIndex', 'FixationPointX (MCSpx)', 'GazePointX (MCSpx)'),

  start(reading) {
    const { columns, cursor, tape } = reading;
    const point = (title: string, system: string): EyeColumns => ({
      x: columns.find(`${title}X (${system}px)`),
      y: columns.find(`${title}Y (${system}px)`),
    });
    const eye = (side: string): EyeColumns => ({
      ...point(`GazePoint${side}`, 'ADCS'),
      pupil: columns.find(`Pupil${side}`),
      validity: columns.find(`Validity${side}`),
    });
    const type = columns.find('GazeEventType');
    const mouse = columns.find('MouseEvent', 'MouseEventIndex', 'MouseEventX (ADCSpx)');
    const mouseAt = point('MouseEvent', 'ADCS');
    const key = columns.find('KeyPressEvent');
    const keyIndex = columns.find('KeyPressEventIndex');
    const logs = [
      [columns.find('StudioEvent'), columns.find('StudioEventData')],
      [columns.find('ExternalEvent'), columns.find('ExternalEventValue')],
    ];

    return studioRows(reading, {
      time: columns.find('RecordingTimestamp'),
      media: columns.find('MediaName'),
      mediaPlace: point('MediaPos', 'ADCS'),
      left: eye('Left'),
      right: eye('Right'),
      gaze: point('GazePoint', 'ADCS'),
      gazeOnMedia: point('GazePoint', 'MCS'),
      fixationIndex: columns.find('FixationIndex'),
      fixationDuration: columns.find('GazeEventDuration'),
      fixationOnMedia: point('FixationPoint', 'MCS'),
      sampleMarks: [columns.find('GazePointIndex', 'EyeTrackerTimestamp', 'ValidityLeft', 'ValidityRight')],
      eventMarks: [mouse, key, keyIndex, ...logs.map(([event]) => event)],
      isInFixation: () => cursor.text(type) === 'Fixation',
      writeEvents(timeMs) {
        if (cursor.has(mouse)) writeClick(tape, timeMs, cursor.number(mouseAt.x), cursor.number(mouseAt.y));
        if (cursor.has(key) || cursor.has(keyIndex)) writeKey(tape, timeMs, cursor.raw(key));
        for (const [event, value] of logs) {
          if (cursor.has(event)) writeLogged(tape, timeMs, cursor.text(event), cursor.text(value));
        }
      },
    });
  },
});
