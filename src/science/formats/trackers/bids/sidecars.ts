import { basename, dirname, join } from 'node:path';
import { compareText } from '../../../names.js';
import { type BidsName, isPhysioName, parseName } from './file-name.js';
import { asList, asObject, type Sidecar } from './sidecar.js';

const PHYSIO_KEYS = [
  'SamplingFrequency',
  'StartTime',
  'RecordedEye',
  'SampleCoordinateSystem',
  'AverageCalibrationError',
  'Sightline',
];
const SCREEN_KEYS = ['ScreenDistance', 'ScreenOrigin', 'ScreenResolution', 'ScreenSize'];
const COLUMNS_WITH_UNITS = ['timestamp', 'x_coordinate', 'y_coordinate', 'onset', 'duration'];

/**
 * All that the reader needs to know of the file at an absolute path, gathered by BIDS's inheritance principle.
 * Undefined for a file of another kind, or one with no sidecar. `listFolder` gives names without their folder.
 */
export function sidecarOf(
  path: string,
  listFolder: (folder: string) => string[],
  readJson: (path: string) => unknown,
): Sidecar | undefined {
  if (!isPhysioName(basename(path))) return undefined;
  const name = parseName(basename(path));
  const listings = foldersDownTo(dirname(path)).map((folder) => ({ folder, fileNames: listFolder(folder) }));
  const inherited = (wanted: BidsName): Sidecar =>
    listings.reduce<Sidecar>((merged, { folder, fileNames }) => {
      const fileName = closestSidecar(fileNames, wanted);
      return fileName === undefined ? merged : { ...merged, ...asObject(readJson(join(folder, fileName))) };
    }, {});

  const own = inherited(name);
  if (Object.keys(own).length === 0) return undefined;
  const physio = name.suffix === 'physio' ? own : inherited({ ...name, suffix: 'physio' });
  const { StimulusPresentation } = { ...physio, ...inherited({ ...name, suffix: 'events' }) };
  const gathered = {
    ...pick(physio, PHYSIO_KEYS),
    ...pick(own, ['Columns', 'OnsetSource']),
    ...unitsIn(physio),
    ...unitsIn(own),
    StimulusPresentation: pick(asObject(StimulusPresentation), SCREEN_KEYS),
  };
  if (name.suffix === 'physio') return gathered;
  return {
    ...gathered,
    PhysioHasTimestamps: asList(physio.Columns).includes('timestamp'),
    RepeatsMessages: earlierEyes(listings[listings.length - 1].fileNames, name).some(
      (other) =>
        asList(inherited(other).Columns).includes('message') &&
        'RecordedEye' in inherited({ ...other, suffix: 'physio' }),
    ),
  };
}

/** From the dataset's root, which holds the subjects' folders. A file that is in none has only its own folder. */
function foldersDownTo(folder: string): string[] {
  // At the deepest, a file lies in sub-X/ses-Y/datatype.
  const upwards = [folder, dirname(folder), dirname(dirname(folder))];
  const subjectAt = upwards.findIndex((each) => /^sub-[A-Za-z0-9+]+$/.test(basename(each)));
  return subjectAt === -1 ? [folder] : [dirname(upwards[subjectAt]), ...upwards.slice(0, subjectAt + 1).toReversed()];
}

/** A sidecar applies when the file has all its entities. Only one a folder should, and else the fullest name wins. */
function closestSidecar(fileNames: string[], wanted: BidsName): string | undefined {
  const partCount = (fileName: string): number => fileName.split('_').length;
  return fileNames
    .filter((fileName) => {
      if (!fileName.endsWith(`${wanted.suffix}.json`)) return false;
      const { entities, suffix } = parseName(fileName);
      const isWellFormed = entities.size === partCount(fileName) - 1;
      return isWellFormed && suffix === wanted.suffix && isAmong(entities, wanted.entities);
    })
    .toSorted((a, b) => partCount(b) - partCount(a) || compareText(a, b))
    .at(0);
}

/** The files that differ from this one only by an earlier `recording` label. */
function earlierEyes(fileNames: string[], { entities, suffix }: BidsName): BidsName[] {
  const label = entities.get('recording') ?? '';
  return fileNames
    .filter(isPhysioName)
    .map(parseName)
    .filter((other) => {
      const relabelled = new Map(other.entities).set('recording', label);
      const isSibling = other.suffix === suffix && relabelled.size === entities.size && isAmong(relabelled, entities);
      return isSibling && (other.entities.get('recording') ?? label) < label;
    });
}

function isAmong(some: Map<string, string>, all: Map<string, string>): boolean {
  return [...some].every(([key, label]) => all.get(key) === label);
}

function unitsIn(sidecar: Sidecar): Sidecar {
  const described = COLUMNS_WITH_UNITS.filter((column) => 'Units' in asObject(sidecar[column]));
  return Object.fromEntries(described.map((column) => [column, pick(asObject(sidecar[column]), ['Units'])]));
}

function pick(object: Sidecar, keys: string[]): Sidecar {
  return Object.fromEntries(keys.filter((key) => key in object).map((key) => [key, object[key]]));
}
