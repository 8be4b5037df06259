import type { Value } from '../values.js';
import { type Candidate, cannotValidate, isDisputed, selectCandidates } from './candidates.js';
import type { AnalysisDefinition } from './definition.js';
import { chooseFeatures } from './feature-names.js';
import { asNumber } from './scalars.js';
import { classesOf, type Outcome, outcomesOf } from './target.js';
import { type FeatureSets, isAttribute, resolvedNames, valueOf } from './value-names.js';

export type { Candidate };

/** One to hold out, and one to learn from. */
const MIN_PARTICIPANTS_PER_CLASS = 2;
const MAX_CLASSES_SHOWN = 8;
/** Beyond this a sum of squares could overflow. */
const MAX_MAGNITUDE = 1e100;

export interface DatasetRow {
  participant: string;
  task: string;
  attempt: number;
  /** In the order of `featureNames`. */
  values: Value[];
  classIndex: number;
}

export interface Dataset {
  /** Full names. They keep their placeholders, which `featureValues` fills in for each row. */
  featureNames: string[];
  /** Those of them that were declared as categories. Their values are text, even where they spell numbers. */
  categoryNames?: string[];
  classNames: string[];
  /** The boundaries between the classes, where they divide a number. */
  cuts: number[] | null;
  /** Sorted by participant code, task and attempt. */
  rows: DatasetRow[];
  /** Each candidate that is not a row is counted once. `notSelected` covers both `attempt` and `where`. */
  leftOut: { notSelected: number; noClass: number; disputed: number; noFeatures: number };
  /** Features that were asked for, and dropped because they would give the target away. */
  ruledOut: string[];
}

/** What the study knows about its values, beyond the values themselves. It is asked with placeholders filled in. */
export interface DatasetContext {
  /** The questionnaire items that a value is derived from, whatever its wave. */
  sourcesOf?: (name: string) => string[];
  /** The full names that are declared as categories, such as `participant.school`. */
  categories?: ReadonlySet<string>;
}

/** The rows of an analysis, or an error that says why it cannot be validated. */
export function buildDataset(
  definition: AnalysisDefinition,
  candidates: Candidate[],
  featureSets: FeatureSets,
  { sourcesOf, categories }: DatasetContext = {},
): Dataset {
  const { target } = definition;
  const { selected, disputed } = selectCandidates(definition, candidates);
  const outcomes = outcomesOf(target, selected);
  const { featureNames, ruledOut } = chooseFeatures(definition, selected, featureSets, sourcesOf);
  const isCategory = (name: string): boolean => resolvedNames(name, selected).some((one) => categories?.has(one));
  const declared = featureNames.map(isCategory);

  const leftOut = { notSelected: candidates.length - selected.length - disputed, noClass: 0, disputed, noFeatures: 0 };
  const kept: { candidate: Candidate; values: Value[]; outcome: Outcome }[] = [];
  selected.forEach((candidate, i) => {
    const outcome = outcomes[i];
    const values = featureValues(featureNames, candidate).map((value, feature) =>
      learnerValue(featureNames[feature], value, declared[feature]),
    );
    if (outcome === null) {
      const inDispute = [target.from, target.minus].some((name) => name !== undefined && isDisputed(name, candidate));
      leftOut[inDispute ? 'disputed' : 'noClass']++;
    } else if (values.every((value) => value === null)) leftOut.noFeatures++;
    else kept.push({ candidate, values, outcome });
  });
  if (kept.length === 0) cannotValidate('No row has both a class and a value for any feature.');

  const { classNames, cuts, classIndices } = classesOf(
    target,
    kept.map(({ outcome }) => outcome),
    target.minus === undefined && isCategory(target.from),
  );
  const rows = kept.map(({ candidate: { participant, task, attempt }, values }, i) => ({
    participant,
    task,
    attempt,
    values,
    classIndex: classIndices[i],
  }));
  const categoryNames = featureNames.filter((_, feature) => declared[feature]);
  const dataset = { featureNames, categoryNames, classNames, cuts, rows, leftOut, ruledOut };
  requireEnoughParticipants(dataset);
  requireWorkableNumbers(dataset);
  return dataset;
}

/** One row's features, for training and for prediction alike. An attribute or label that spells a number is one. */
export function featureValues(featureNames: string[], candidate: Pick<Candidate, 'task' | 'values'>): Value[] {
  return featureNames.map((name) => {
    const value = valueOf(name, candidate);
    const number = learnerValue(name, value, false);
    // A spelling such as "1.10" waits for `learnerValue`, since as a category it is not 1.1.
    return String(number) === value ? number : value;
  });
}

/** A feature's value as a learner takes it, given whether it was declared as a category. */
export function learnerValue(name: string, value: Value, isCategory: boolean): Value {
  if (isCategory) return value === null ? null : String(value);
  // A feature set's text is always a category, even an AOI that is named "1".
  return typeof value === 'string' && isAttribute(name) ? (asNumber(value) ?? value) : value;
}

function requireEnoughParticipants({ classNames, rows, leftOut }: Dataset): void {
  const participantsOfClass = classNames.map(() => new Set<string>());
  for (const { classIndex, participant } of rows) participantsOfClass[classIndex].add(participant);
  const classes = classNames.map((name, k) => ({ name, count: participantsOfClass[k].size }));
  const { noClass, disputed, noFeatures } = leftOut;
  const lost =
    noClass + disputed + noFeatures === 0
      ? ''
      : ` Rows left out: ${noClass} with no class, ${disputed} in dispute and ${noFeatures} with no features.`;

  const present = classes.filter(({ count }) => count > 0);
  if (present.length === 1) {
    cannotValidate(`Every row is in one class, "${present[0].name}", so there is nothing to tell apart.${lost}`);
  }
  if (classes.some(({ count }) => count < MIN_PARTICIPANTS_PER_CLASS)) {
    const rarest = classes.toSorted((a, b) => a.count - b.count).slice(0, MAX_CLASSES_SHOWN);
    const counts = rarest.map(({ name, count }) => `"${name}" has ${count}`).join(', ');
    const rest = classes.length > rarest.length ? `, among ${classes.length} classes` : '';
    cannotValidate(
      `There are too few participants: each class needs at least ${MIN_PARTICIPANTS_PER_CLASS}, and ${counts}${rest}.${lost}`,
    );
  }
}

function requireWorkableNumbers({ featureNames, rows }: Dataset): void {
  for (const { values } of rows) {
    const feature = values.findIndex((value) => typeof value === 'number' && Math.abs(value) > MAX_MAGNITUDE);
    if (feature >= 0) cannotValidate(`The feature "${featureNames[feature]}" holds a number too large to work with.`);
  }
}
