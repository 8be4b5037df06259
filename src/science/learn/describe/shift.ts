import { tally } from '../../collections.js';
import { adjustDefined, holm } from '../../stats/adjust.js';
import { quantile, sampleSd, sum } from '../../stats/descriptive.js';
import { mannWhitney } from '../../stats/rank-tests.js';
import { inUnitsOf } from '../../stats/t-tests.js';
import { type Column, rowsByParticipant, type Table } from '../table.js';
import { compareCategories } from './compare.js';
import { commonestAt, meanAt, meanOf, present } from './participants.js';

const { abs, max } = Math;

const ALPHA = 0.05;
const NOTABLE_SDS = 0.5;
const NOTABLE_SHARE = 0.2;
const FAR_OUTSIDE_SDS = 3;
const HARDLY_EVER = 0.001;

export interface Shift {
  feature: string;
  trainingMean: number | null;
  cohortMean: number | null;
  /** Cohort minus training, in training SDs between participants. Null where training was constant. */
  shiftSds: number | null;
  /** For text, the total variation distance: the share of people who would have to change category. */
  categoryShift: number | null;
  /** The share of a participant's rows that lack the feature, on average. */
  trainingMissingShare: number;
  cohortMissingShare: number;
  /** For the values that are present. */
  holmP: number | null;
  shifted: boolean;
}

/** A change in a feature's values, or in how often it is missing. */
interface Change {
  pValue: number | null;
  /** 1 is the least that is worth a mention. */
  size: number;
  /** Needs no test, which a small cohort could not pass. */
  isPlain: boolean;
}

type ValueChange = Change & Partial<Pick<Shift, 'trainingMean' | 'cohortMean' | 'shiftSds' | 'categoryShift'>>;

/** What each participant contributes to one feature. A column gives either means or texts. */
interface Sample {
  means: number[];
  texts: string[];
  missingShares: number[];
}

/**
 * How far each feature of a cohort lies from training, the most shifted first. The tables have the same columns. A
 * feature is shifted where a change is plain, or both notable and significant after Holm's adjustment of all the tests.
 */
export function featureShifts(training: Table, cohort: Table): Shift[] {
  const [trainingPeople, cohortPeople] = [training, cohort].map((table) => rowsByParticipant(table.participantOfRow));
  const features = training.columns.map((column, i) => {
    const [before, after] = [sampleOf(column, trainingPeople), sampleOf(cohort.columns[i], cohortPeople)];
    const values =
      'numbers' in column ? numberChange(before.means, after.means) : textChange(before.texts, after.texts);
    return { name: column.name, values, missing: missingChange(before.missingShares, after.missingShares) };
  });
  const pValues = features.flatMap(({ values, missing }) => [values.pValue, missing.pValue]);
  const adjusted = adjustDefined(pValues, holm);

  return features
    .map(({ name, values, missing }, i) => {
      const shift: Shift = {
        feature: name,
        trainingMean: values.trainingMean ?? null,
        cohortMean: values.cohortMean ?? null,
        shiftSds: values.shiftSds ?? null,
        categoryShift: values.categoryShift ?? null,
        trainingMissingShare: missing.before,
        cohortMissingShare: missing.after,
        holmP: adjusted[2 * i],
        shifted: isShift(values, adjusted[2 * i]) || isShift(missing, adjusted[2 * i + 1]),
      };
      return { shift, size: max(values.size, missing.size) };
    })
    .sort((a, b) => Number(b.shift.shifted) - Number(a.shift.shifted) || b.size - a.size)
    .map(({ shift }) => shift);
}

function isShift({ isPlain, size }: Change, holmP: number | null): boolean {
  return isPlain || (size >= 1 && holmP !== null && holmP < ALPHA);
}

/** Plain where most of the cohort lies far outside the training range. */
function numberChange(before: number[], after: number[]): ValueChange {
  const [trainingMean, cohortMean, sd] = [meanOf(before), meanOf(after), sampleSd(before)];
  if (trainingMean === null || cohortMean === null || sd === null)
    return { trainingMean, cohortMean, pValue: null, size: 0, isPlain: false };
  if (sd === 0) {
    // With no spread to measure by, what counts is how many people leave the one value.
    const sameOrNot = (values: number[]): string[] => values.map((value) => String(value === trainingMean));
    return { ...textChange(sameOrNot(before), sameOrNot(after)), categoryShift: null, trainingMean, cohortMean };
  }
  const shiftSds = inUnitsOf(sd, cohortMean - trainingMean);
  const [low, high] = [quantile(before, 0)! - FAR_OUTSIDE_SDS * sd, quantile(before, 1)! + FAR_OUTSIDE_SDS * sd];
  return {
    trainingMean,
    cohortMean,
    shiftSds,
    pValue: mannWhitney(after, before).pValue,
    size: abs(shiftSds ?? 0) / NOTABLE_SDS,
    isPlain: after.filter((value) => value < low || value > high).length > after.length / 2,
  };
}

/** Plain where training had one category, and most of the cohort has another. */
function textChange(before: string[], after: string[]): ValueChange {
  if (before.length === 0 || after.length === 0) return { pValue: null, size: 0, isPlain: false };
  const [ofBefore, ofAfter] = [tally(before), tally(after)];
  // In whole numbers, so that a share on a threshold is not rounded off it.
  const gains = [...ofAfter].map(([text, count]) => count * before.length - (ofBefore.get(text) ?? 0) * after.length);
  const categoryShift = sum(gains.filter((gain) => gain > 0)) / (before.length * after.length);
  return {
    categoryShift,
    pValue: compareCategories([before, after]).pValue,
    size: categoryShift / NOTABLE_SHARE,
    isPlain: before.length > 1 && ofBefore.size === 1 && categoryShift > 0.5,
  };
}

/** Plain where the cohort wholly lacks the feature, and training's share of gaps would hardly explain that. */
function missingChange(ofTraining: number[], ofCohort: number[]): Change & { before: number; after: number } {
  const [before, after] = [ofTraining, ofCohort].map((shares) => sum(shares) / (shares.length || 1));
  return {
    before,
    after,
    pValue: mannWhitney(ofCohort, ofTraining).pValue,
    size: abs(after - before) / NOTABLE_SHARE,
    isPlain: after === 1 && before ** ofCohort.length < HARDLY_EVER,
  };
}

function sampleOf(column: Column, people: number[][]): Sample {
  const isMissing = (row: number): boolean =>
    'numbers' in column ? !Number.isFinite(column.numbers[row]) : column.texts[row] === null;
  return {
    means: 'numbers' in column ? present(people.map((rows) => meanAt(column.numbers, rows))) : [],
    texts: 'texts' in column ? present(people.map((rows) => commonestAt(column.texts, rows))) : [],
    missingShares: people.map((rows) => rows.filter(isMissing).length / rows.length),
  };
}
