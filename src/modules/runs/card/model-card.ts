import { formatScore, listed } from '../../../platform/format.js';
import { counted } from '../../../science/formats/wording.js';
import { ModelCard } from '../model-card.dto.js';
import { LeftOut } from '../outcome.dto.js';
import type { ScoredPart } from '../run-view.js';
import { Run } from '../runs.dto.js';
import { methodsParagraph, procedureWords } from './methods.js';
import { classWords, learnerWords, rowWords, sentences, targetWords, withInterval } from './phrases.js';
import { cautions, standingLimits, verdictWords } from './verdict-words.js';

const MAX_NAMES_SHOWN = 40;

const LEFT_OUT_REASONS: Record<keyof LeftOut, string> = {
  noConsent: 'without consent to training',
  pilot: 'of pilots',
  excluded: 'excluded',
  notSelected: 'not selected',
  noClass: 'with no class',
  disputed: 'on which annotators disagree or have yet to finish',
  noFeatures: 'with no features',
};

export function modelCardOf(run: Run, part: ScoredPart): ModelCard {
  const { title, text } = verdictWords(run, part);
  return {
    title: `${run.analysis}${part.name === null ? '' : ` for ${part.name}`}, version ${run.number}`,
    data: dataWords(run, part),
    features: featureWords(run, part),
    procedure: [...procedureWords(run.definition, part.outcome), finalModelWords(part)],
    scores: scoreWords(part),
    verdict: `${title}. ${text}`,
    limits: [...cautions(run, part), ...standingLimits(run, part)],
    methods: methodsParagraph(run, part),
  };
}

export function dataWords({ definition, simulated }: Run, { outcome }: ScoredPart): string[] {
  const lost = Object.entries(LEFT_OUT_REASONS).flatMap(([reason, words]) => {
    const count = outcome.leftOut[reason as keyof LeftOut];
    return count > 0 ? `${counted(count, 'recording')} ${words}` : [];
  });
  // A card is passed around, so it names no participant.
  const conditions = Object.entries(definition.where).map(([name, values]) =>
    name === 'participant' ? `one of ${counted(values.length, 'named participant')}` : `${name} ${values.join(' or ')}`,
  );
  return sentences(
    simulated && 'The data is simulated.',
    `It predicts ${targetWords(definition, outcome)}.`,
    `It used ${rowWords(definition, outcome)}: ${classWords(outcome)}.`,
    conditions.length > 0 && `Only recordings with ${listed(conditions)} were selected.`,
    lost.length > 0 && `Left out: ${listed(lost)}.`,
    outcome.holdout && `A cohort of ${rowWords(definition, outcome.holdout)} was held out of all fitting.`,
  );
}

function featureWords({ definition }: Run, { outcome: { features, ruledOut }, model }: ScoredPart): string[] {
  return sentences(
    `It was given ${counted(features.length, 'feature')}: ${namesOf(features)}.`,
    definition.select && `The finished model keeps ${model.features.length}: ${namesOf(model.features)}.`,
    ruledOut.length > 0 && `Not used, since they would give the target away: ${namesOf(ruledOut)}.`,
  );
}

function finalModelWords({ model }: ScoredPart): string {
  return `Fitted to all the rows, the procedure gave ${learnerWords(model.learner, model.settings)}.`;
}

function scoreWords({ outcome }: ScoredPart): string[] {
  const { auc, balancedAccuracy, accuracy, brier, perClass, majorityAccuracy, taskOnlyAuc, holdout } = outcome;
  return sentences(
    `AUC ${withInterval(auc)}, where chance is 0.50.`,
    `Balanced accuracy ${withInterval(balancedAccuracy)}, where chance is ${formatScore(1 / perClass.length)}.`,
    `Accuracy ${withInterval(accuracy)}, where the largest class gives ${formatScore(majorityAccuracy)}.`,
    `Brier score ${withInterval(brier)}.`,
    taskOnlyAuc !== null && `Knowing only the task gives an AUC of ${formatScore(taskOnlyAuc)}.`,
    holdout &&
      `On the hold-out cohort: AUC ${withInterval(holdout.auc)}, and balanced accuracy ${withInterval(holdout.balancedAccuracy)}.`,
  );
}

function namesOf(names: string[]): string {
  const rest = names.length - MAX_NAMES_SHOWN;
  return listed(rest > 0 ? [...names.slice(0, MAX_NAMES_SHOWN), `${rest} more`] : names);
}
