import { clusterByGap } from '../../adverts/user-types/gap-statistic.js';
import { sizesOf } from '../../adverts/user-types/k-means.js';
import { nearestCentre, takePoints } from '../../adverts/user-types/points.js';
import { fitScales, pointsOf, type Scale } from '../../adverts/user-types/scales.js';
import { groupBy } from '../../collections.js';
import type { Random } from '../../stats/random.js';
import type { Value } from '../../values.js';
import type { Inputs, TrainingSet } from './learner.js';

const OF_A_PERSON = /^(participant|score)\./;
/** Less than a report's, since it is spent in every fold of every permutation. */
const EFFORT = { references: 12, starts: 3 };
/** The centre of one person would be their attributes, in a stored model. */
const MIN_PEOPLE_PER_TYPE = 2;

/** The encoded columns of one attribute: one for a number, and several for categories. */
type Source = number[];

export interface StoredTypes {
  sources: Source[];
  scales: Scale[];
  count: number;
  /** Type after type. */
  centres: number[];
}

/** Null where the people are all of one type. Each counts once, by their first row, which balancing never made up. */
export function fitTypes(training: TrainingSet, maxTypes: number, random: Random): StoredTypes | null {
  const { inputs, featureNames, participantOfRow } = training;
  const sources = sourcesOf(featureNames);
  const rowsOfPeople = groupBy([...participantOfRow.keys()], (row) => participantOfRow[row]);
  const people = [...rowsOfPeople.values()].map(([row]) => attributesOf(inputs, row, sources));
  const scales = fitScales(people, sources.length);
  if (scales.length === 0) return null;

  const search = { ...EFFORT, maxClusters: maxTypes };
  const { centres, clusterOfPoint } = clusterByGap(pointsOf(people, scales), scales, search, random).clustering;
  const kept = sizesOf(clusterOfPoint, centres.count).flatMap((size, type) => (size < MIN_PEOPLE_PER_TYPE ? [] : type));
  if (kept.length < 2) return null;
  return { sources, scales, count: kept.length, centres: [...takePoints(centres, kept).values] };
}

/** Adds a column for each type, which is 1 in the rows that lie nearest to it. */
export function withTypes(inputs: Inputs, types: StoredTypes | null): Inputs {
  if (!types) return inputs;
  const { rowCount, columnCount } = inputs;
  const people = Array.from({ length: rowCount }, (_, row) => attributesOf(inputs, row, types.sources));
  const points = pointsOf(people, types.scales);
  const centres = { count: types.count, dimensions: points.dimensions, values: Float64Array.from(types.centres) };
  const width = columnCount + types.count;
  const values = new Float64Array(rowCount * width);
  for (let row = 0; row < rowCount; row++) {
    values.set(inputs.values.subarray(row * columnCount, (row + 1) * columnCount), row * width);
    values[row * width + columnCount + nearestCentre(points, row, centres)] = 1;
  }
  return { rowCount, columnCount: width, values };
}

function sourcesOf(featureNames: string[]): Source[] {
  const personal = [...featureNames.keys()].filter((column) => OF_A_PERSON.test(featureNames[column]));
  return [...groupBy(personal, (column) => featureNames[column].split('=')[0]).values()];
}

/** Undoes the encoding, under which a missing number became 0, and a missing category is in no column. */
function attributesOf({ columnCount, values }: Inputs, row: number, sources: Source[]): Value[] {
  return sources.map((columns) => {
    if (columns.length === 1) return values[row * columnCount + columns[0]] || null;
    return columns.find((column) => values[row * columnCount + column] === 1)?.toString() ?? null;
  });
}
