import Papa from 'papaparse';
import { parse } from 'yaml';
import { groupBy } from '../collections.js';
import { read } from '../formats/spec-support.js';
import { pearson } from '../stats/correlation.js';
import { mean } from '../stats/descriptive.js';
import { TEMPLATES } from './registry.js';

type Files = Record<string, string>;
type Cells = Record<string, string>;

interface StudyFile {
  name: string;
  simulated?: boolean;
  consent: { obtainedElsewhere?: string };
}

const SEED = 3;
const SIMULATED = Object.fromEntries(
  Object.entries(TEMPLATES).map(([name, template]) => [name, template.files({ seed: SEED, effect: 1 })]),
);

const studyOf = (files: Files): StudyFile => parse(files['study.yaml']) as StudyFile;
const rowsOf = (text: string): Cells[] => Papa.parse<Cells>(text, { header: true, skipEmptyLines: true }).data;
const recordingOf = ({ participant, task }: Cells): string => `${participant} ${task}`;

describe.each(Object.entries(TEMPLATES))('the template %s', (key, template) => {
  const blank = template.files(null);
  const simulated = SIMULATED[key];
  const tables = Object.keys(blank).filter((path) => path !== 'study.yaml');

  it('holds nobody, and claims no consent, until it is filled', () => {
    expect(studyOf(blank).consent.obtainedElsewhere).toBeUndefined();
    expect(studyOf(blank).simulated).toBeUndefined();
    expect(tables.flatMap((path) => rowsOf(blank[path])).filter((row) => 'participant' in row)).toEqual([]);
  });

  it('names each of its tables, and no other', () => {
    expect(new Set(blank['study.yaml'].match(/[\w-]+\.csv/g))).toEqual(new Set(tables));
  });

  it('is the same study when simulated, and says that it is', () => {
    const { name, consent, ...rest } = studyOf(blank);
    expect(studyOf(simulated)).toMatchObject({ ...rest, name: `${name} (simulated)`, simulated: true });
    expect(studyOf(simulated).consent).not.toEqual(consent);
    for (const path of tables) expect(simulated[path].slice(0, blank[path].length)).toBe(blank[path]);
  });
});

it('gives the same data for a seed, and other data for another', () => {
  const filesOf = (seed: number): Files => TEMPLATES['ad-impressions'].files({ seed, effect: 1 });
  expect(filesOf(SEED)).toEqual(SIMULATED['ad-impressions']);
  expect(filesOf(SEED + 1)['fixations.csv']).not.toBe(SIMULATED['ad-impressions']['fixations.csv']);
});

it('lays out result pages that import without a warning', async () => {
  const { rows, warnings } = await read('aois', TEMPLATES['ad-impressions'].files(null)['aois.csv']);
  expect(new Set(rows.map(({ kind }) => kind))).toEqual(new Set(['result', 'advert', 'side']));
  expect(warnings).toEqual([]);
});

type Pair = [target: number, measure: number];

function viewings(files: Files, pair: (fixations: Cells[], person: Cells) => Pair): Pair[] {
  const answers = rowsOf(files['familiarity.csv']);
  const people = rowsOf(files['participants.csv']).map((person, index) => ({ ...person, ...answers[index] }));
  const browsing = rowsOf(files['fixations.csv']).filter(({ task }) => task === 'news-browse');
  const fixationsOf = groupBy(browsing, ({ participant }) => participant);
  return people.map((person) => pair(fixationsOf.get(person.participant)!, person));
}

function searches(files: Files, pair: (events: Cells[], recording: Cells) => Pair): Pair[] {
  const eventsOf = groupBy(rowsOf(files['events.csv']), recordingOf);
  const labelsOf = groupBy(rowsOf(files['roles.csv']), recordingOf);
  return rowsOf(files['recordings.csv']).map((recording) => {
    const key = recordingOf(recording);
    return pair(eventsOf.get(key)!, { ...recording, role: labelsOf.get(key)![0].value });
  });
}

function recalledAdverts(files: Files, measure: (participant: string, aoi: string) => number): Pair[] {
  return rowsOf(files['memory.csv']).flatMap(({ participant, ...recalls }) =>
    Object.entries(recalls).map(([aoi, recall]): Pair => [Number(recall === 'complete'), measure(participant, aoi)]),
  );
}

const TIES: Record<string, Record<string, (files: Files) => Pair[]>> = {
  familiarity: {
    'familiarity and the number of fixations': (files) =>
      viewings(files, (fixations, { news }) => [Number(Number(news) <= 3), fixations.length]),
    "gender and fixations' duration": (files) =>
      viewings(files, (fixations, { gender }) => [
        Number(gender === 'female'),
        mean(fixations.map(({ start, end }) => Number(end) - Number(start)))!,
      ]),
  },
  'search-roles': {
    "role and a recording's length": (files) =>
      searches(files, (_, { role, end }) => [Number(role === 'non-motivated'), Number(end)]),
    'role and success': (files) =>
      searches(files, (_, { role, success }) => [Number(['power', 'visual'].includes(role)), Number(success)]),
    'success and the backspaces of the first minute': (files) =>
      searches(files, (events, { success }) => [
        Number(success),
        events.filter(({ key, time }) => key === 'backspace' && Number(time) <= 60_000).length,
      ]),
  },
  'ad-impressions': {
    "recall and the experts' ratings": (files) => {
      const ratingsOf = groupBy(rowsOf(files['experts.csv']), ({ participant, aoi }) => `${participant} ${aoi}`);
      return recalledAdverts(files, (participant, aoi) =>
        Number(ratingsOf.get(`${participant} ${aoi}`)![0].value === 'existing'),
      );
    },
    'recall and the fixations on an advert': (files) => {
      const fixationsOf = groupBy(rowsOf(files['fixations.csv']), recordingOf);
      const areas = rowsOf(files['aois.csv']);
      return recalledAdverts(files, (participant, aoi) => {
        const area = areas.find((row) => row.aoi === aoi)!;
        const isWithin = (fixation: Cells, axis: string, size: string): boolean =>
          +fixation[axis] >= +area[axis] && +fixation[axis] < +area[axis] + +area[size];
        const fixations = fixationsOf.get(`${participant} ${area.stimulus}`)!;
        return fixations.filter((one) => isWithin(one, 'x', 'width') && isWithin(one, 'y', 'height')).length;
      });
    },
  },
};

describe.each(Object.entries(TIES))('the simulation of %s', (name, ties) => {
  const without = TEMPLATES[name].files({ seed: SEED, effect: 0 });

  it.each(Object.entries(ties))('ties %s only with an effect', (_, pairsOf) => {
    // A correlation of independent values has a standard error of about 1 / √n.
    const standardErrors = (files: Files): number => {
      const pairs = pairsOf(files);
      const [targets, measures] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
      return Math.abs(pearson(targets, measures)!.r) * Math.sqrt(pairs.length);
    };
    expect(standardErrors(without)).toBeLessThan(3);
    expect(standardErrors(SIMULATED[name])).toBeGreaterThan(4);
  });
});
