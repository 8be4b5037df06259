import type { Transaction } from '../../platform/database/database.js';
import { Problem, refuseInput } from '../../platform/errors/problem.js';
import { FEATURE_SETS, setsAmong, withFullNames } from '../../science/feature-sets.js';
import { type Features, rowValues } from '../../science/learn/rows.js';
import { isAttribute, type Row } from '../../science/learn/value-names.js';
import { canonicalName } from '../../science/names.js';
import type { Value, Values } from '../../science/values.js';
import { taskValues } from '../analyses/candidates.js';
import { AoiLayout } from '../stimuli/aoi-layout.js';
import type { Case } from './predictions.dto.js';
import { acceptFixations } from './sent-fixations.js';

const MAX_NAMES_SHOWN = 10;

/** A model's features from data in a request, computed by the code that computed them for training. */
export async function sentValues(tx: Transaction, studyId: string, model: Features, input: Case): Promise<Value[]> {
  const { featureNames } = model;
  const { task, isStored, values } = await sentTask(tx, studyId, input, featureNames);
  const sets = setsAmong(featureNames);
  const fixations = acceptFixations(input, task);
  if (sets.length > 0 && fixations.length === 0) {
    refuseMissing(
      'fixations',
      `The model needs fixations for ${namesShown(featureNames.filter((name) => !isAttribute(name)))}, and none with a position and a duration was sent.`,
    );
  }
  const aoisByStimulus = sets.some((set) => FEATURE_SETS[set].usesAois)
    ? (
        await AoiLayout.read(
          tx,
          studyId,
          fixations.map(({ stimulus }) => stimulus),
        )
      ).under(fixations)
    : new Map<string, never>();

  for (const set of sets) {
    const computed = FEATURE_SETS[set].compute({ fixations, aoisByStimulus, onsetsMs: input.onsetsMs });
    if (!computed)
      refuseMissing('task', 'The model needs AOIs. Name a stimulus that has some, as `task` or in each fixation.');
    Object.assign(values, withFullNames(set, computed));
  }

  // A value that was sent as null is imputed, as in training. One that was not sent at all is more likely forgotten.
  const presence = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value ?? 0]));
  const present = rowValues(model, { task, values: presence });
  const absent = featureNames.filter(
    (name, index) => present[index] === null && !(isStored && name.startsWith('task.')),
  );
  if (absent.length > 0) {
    refuseMissing('values', `The model needs ${namesShown(absent)}. Send each under "values", as null if unknown.`);
  }
  return rowValues(model, { task, values });
}

/** The values in a request, over its task's attributes, which are read only where one of `names` needs them. */
export async function sentTask(
  tx: Transaction,
  studyId: string,
  input: Case,
  names: string[],
): Promise<Row & { isStored: boolean }> {
  const { task = '' } = input;
  const isNeeded = task !== '' && names.some((name) => /^task\.|\{task\./.test(name));
  const stored = isNeeded ? await tx.task.findFirst({ where: { studyId, name: task } }) : null;
  return {
    task,
    isStored: stored !== null,
    values: { ...(stored && taskValues(stored)), ...givenValues(input.values ?? {}) },
  };
}

export function namesShown(names: string[]): string {
  const rest = names.length - MAX_NAMES_SHOWN;
  return names.slice(0, MAX_NAMES_SHOWN).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function givenValues(given: Values): Values {
  const entries = Object.entries(given).map(([name, value]) => {
    if (!isAttribute(name))
      refuseInput(`values.${name}`, 'must be an attribute, a score or a label, such as participant.age.');
    const dot = name.indexOf('.') + 1;
    return [name.slice(0, dot) + canonicalName(name.slice(dot)), value] as const;
  });
  return Object.fromEntries(entries);
}

export function refuseMissing(field: string, message: string): never {
  throw new Problem('missing-features', message, [{ field, message }]);
}
