import { type Eye, EYES } from '../../../streams.js';
import type { TrackerFormat } from '../tracker-format.js';
import { isPhysioName } from './file-name.js';
import { eventReader } from './physio-events.js';
import { sampleReader } from './physio.js';
import type { Reading } from './reading.js';
import { nameRecording } from './recording.js';
import { Row } from './rows.js';
import { axesOf, setupOf, UNCHANGED_AXES } from './screen.js';
import { asList, type Sidecar, sidecarError } from './sidecar.js';

/** The eye-tracking files of the Brain Imaging Data Structure 1.11: one eye's samples, or its events. */
export const bids: TrackerFormat = {
  name: 'bids',
  knownBy: ['a name that ends in _physio.tsv.gz or _physioevents.tsv.gz'],
  isPartial: true,
  recognises: ({ name, sidecar }) => isPhysioName(name) || Array.isArray(sidecar?.Columns),

  async *read(file, tape, findings, onlyCounting) {
    const { sidecar } = file;
    if (!sidecar) {
      throw sidecarError(
        'A BIDS file has no header, so it cannot be read without its sidecar. Keep the .json file of the same name ' +
          'beside it, or send that JSON in the `sidecar` field of the upload.',
      );
    }
    const isOwn = 'Sightline' in sidecar;
    const setup = setupOf(sidecar);
    const row = new Row(columnsOf(sidecar), isOwn, tape, findings);
    const reading: Reading = {
      ...{ file, sidecar, isOwn, row, tape, findings },
      eye: eyeOf(sidecar),
      findAxes: () => (onlyCounting ? UNCHANGED_AXES : axesOf(sidecar, { ...file.screen, ...setup }, findings)),
    };
    const onRow = row.has('onset') ? eventReader(reading) : sampleReader(reading);
    nameRecording(tape, file.name, sidecar);
    if (Object.keys(setup).length > 0) tape.setup(setup);
    yield* row.readAll(file, onRow);
  },
};

function columnsOf(sidecar: Sidecar): string[] {
  const columns = asList(sidecar.Columns);
  if (columns.length > 0 && columns.every((column) => typeof column === 'string')) return columns;
  throw sidecarError(
    'The sidecar must name the columns, as in "Columns": ["timestamp", "x_coordinate", "y_coordinate"].',
  );
}

function eyeOf({ RecordedEye = 'cyclopean' }: Sidecar): Eye {
  const eye = EYES.find((each) => typeof RecordedEye === 'string' && each === RecordedEye.toLowerCase());
  if (eye) return eye;
  throw sidecarError('The RecordedEye in the sidecar must be left, right or cyclopean.');
}
