// What a run means, for a reader who is no statistician.
import { counted } from '../../../science/formats/wording.js';
import type { LeftOut, Outcome } from '../../analyses/runs.dto.js';
import type { RunSummary } from '../results.dto.js';
import { formatScore, listed } from './format.js';

export type Scored = RunSummary & Outcome;

/** With fewer permutations than this, p cannot fall below 0.05. */
const FEWEST_TELLING_PERMUTATIONS = 20;

const LEFT_OUT_REASONS: Record<keyof LeftOut, string> = {
  noConsent: 'without consent to training',
  pilot: 'of pilots',
  excluded: 'excluded',
  notSelected: 'not selected',
  noClass: 'with no class',
  disputed: 'on which annotators disagree or have yet to finish',
  noFeatures: 'with no features',
};

export function verdictWords({ verdict, auc, pValue, permutations, definition }: Scored): {
  title: string;
  text: string;
} {
  const scored = `On people it had never seen, the model scored an AUC of ${formatScore(auc.value)}, where guessing scores 0.50.`;
  const test = `p = ${formatScore(pValue, 3)}, from ${counted(permutations ?? 0, 'shuffle')}`;
  if (verdict === 'better-than-chance') {
    return {
      title: 'Better than chance',
      text: `${scored} With the classes shuffled, the same procedure seldom or never did as well (${test}).`,
    };
  }
  if (verdict === 'no-evidence') {
    const why =
      definition.permutations < FEWEST_TELLING_PERMUTATIONS
        ? `The test was too short ever to find evidence (${test}): it needs at least ${FEWEST_TELLING_PERMUTATIONS}.`
        : `That cannot be told from luck (${test}).`;
    return { title: 'No evidence', text: `${scored} ${why} Do not act on its predictions.` };
  }
  return verdict === 'untested'
    ? { title: 'Untested', text: `${scored} The test against chance was switched off, so this may be luck.` }
    : { title: 'Not yet tested', text: `${scored} The test against chance has not finished, so this may be luck.` };
}

export function cautions({ taskOnlyAuc, auc, dataChanged, goldChanged, model }: Scored): string[] {
  return [
    taskOnlyAuc !== null &&
      auc.value <= taskOnlyAuc &&
      `The model does not beat knowing only the task, which scores an AUC of ${formatScore(taskOnlyAuc)}.`,
    (dataChanged || goldChanged) &&
      `${goldChanged ? 'Its gold labels have' : "The study's data has"} changed since this run. Run the analysis again to bring it up to date.`,
    Boolean(model?.retiredAt) && 'The model no longer serves, since data that it was trained on may no longer be used.',
  ].filter((caution) => caution !== false);
}

export function methodWords(result: Scored): string {
  const { definition, rows, participants, features, folds, cuts, leftOut, ruledOut } = result;
  const { from, minus } = definition.target;
  const lost = Object.entries(LEFT_OUT_REASONS).flatMap(([reason, words]) => {
    const count = leftOut[reason as keyof LeftOut];
    return count > 0 ? `${counted(count, 'recording')} ${words}` : [];
  });
  const learner =
    definition.learners.length > 1
      ? `the best of ${listed(definition.learners)}, chosen inside each fold`
      : `the learner ${definition.learners[0]}`;
  return [
    `Predicts ${from}${minus ? ` minus ${minus}` : ''}`,
    cuts && `, cut at ${listed(cuts.map((cut) => String(Number(cut.toPrecision(4)))))},`,
    ` from ${counted(features.length, 'feature')} (${listed(definition.features)}), with ${learner}. `,
    `It used ${counted(rows, 'recording')} of ${counted(participants, 'participant')}, in ${folds} folds that keep each participant whole.`,
    lost.length > 0 && ` Left out: ${listed(lost)}.`,
    ruledOut.length > 0 && ` Not used, since they would give the target away: ${listed(ruledOut)}.`,
  ]
    .filter(Boolean)
    .join('');
}
