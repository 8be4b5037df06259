import { groupBy } from '../collections.js';
import { InputError } from '../input-error.js';
import { compareText } from '../names.js';
import { type Candidate, cannotValidate, selectCandidates } from './candidates.js';
import { buildCohort, type Cohort, splitOffCohort } from './cohort.js';
import { buildDataset, type Dataset, type DatasetContext } from './dataset.js';
import type { AnalysisDefinition } from './definition.js';
import { requireWithinLimits } from './limits.js';
import { comparable, someOf } from './scalars.js';
import { type FeatureSets, type Row, valueOf } from './value-names.js';

const MAX_PARTS = 200;

/** The rows of one model. An analysis has one part with no name, or with `per` one for each task. */
export interface Part {
  name: string | null;
  dataset: Dataset;
  cohort: Cohort | null;
}

export interface SkippedPart {
  name: string;
  reason: string;
}

/** `otherStudy` holds the recordings of the study that `holdout` names, if it names one. */
export function buildParts(
  definition: AnalysisDefinition,
  candidates: Candidate[],
  sets: FeatureSets,
  context: DatasetContext = {},
  otherStudy: Candidate[] = [],
): { parts: Part[]; skipped: SkippedPart[] } {
  const { per } = definition;
  const { training, heldOut } = splitOffCohort(definition, candidates, otherStudy);
  const cohortFlaws: InputError[] = [];
  const build = (name: string | null, own: Candidate[], ofCohort: Candidate[]): Part => {
    const dataset = buildDataset(definition, own, sets, context);
    requireWithinLimits(dataset, definition);
    const cohort = ofCohort.length > 0 ? attempt(() => buildCohort(definition, dataset, ofCohort)) : null;
    if (!(cohort instanceof InputError)) return { name, dataset, cohort };
    cohortFlaws.push(cohort);
    return { name, dataset, cohort: null };
  };
  // A model stands without its share of the cohort, as long as some model has one.
  const checked = (parts: Part[]): Part[] => {
    if (!definition.holdout || parts.some(({ cohort }) => cohort)) return parts;
    return cannotValidate(cohortFlaws.at(0)?.message ?? 'The hold-out cohort has no recording that a model is for.');
  };
  if (per === null) return { parts: checked([build(null, training, heldOut)]), skipped: [] };

  const byPart = (rows: Candidate[]): Map<string | null, Candidate[]> => groupBy(rows, (row) => partOf(per, row));
  const [selected, trainingOf, heldOutOf] = [selectCandidates(definition, training).selected, training, heldOut].map(
    byPart,
  );
  const names = [...selected.keys()].filter((name) => name !== null).sort(compareText);
  if (names.length === 0) cannotValidate(`No task has a value for "${per}".`);
  if (names.length > MAX_PARTS) {
    cannotValidate(`"per" would make ${names.length} models, and the most is ${MAX_PARTS}. Keep fewer with "where".`);
  }

  const parts: Part[] = [];
  const skipped: SkippedPart[] = [];
  for (const name of names) {
    const part = attempt(() => build(name, trainingOf.get(name)!, heldOutOf.get(name) ?? []));
    if (part instanceof InputError) skipped.push({ name, reason: part.message });
    else parts.push(part);
  }
  if (parts.length === 0) cannotValidate(`No model can be validated. For "${skipped[0].name}": ${skipped[0].reason}`);
  const unplaced = selected.get(null)?.map((row) => row.task);
  if (unplaced) skipped.push({ name: 'other tasks', reason: `These have no "${per}": ${someOf(unplaced)}.` });
  return { parts: checked(parts), skipped };
}

function attempt<Result>(work: () => Result): Result | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The name of the part that a recording belongs to. */
export function partOf(per: string, row: Row): string | null {
  if (per === 'task') return row.task;
  const value = valueOf(per, row);
  return value === null ? null : comparable(value);
}
