import type { Settings } from '../../../science/learn/settings.js';
import { formatScore, listed } from '../../../platform/format.js';
import { counted, formatCount } from '../../../science/formats/wording.js';
import type { AnalysisDefinition } from '../../../science/learn/definition.js';
import { learnerTitle } from '../../../science/learn/learners/registry.js';
import { compareText } from '../../../science/names.js';
import { Estimate, Outcome, RowScores } from '../outcome.dto.js';

export function sentences(...candidates: (string | false | null)[]): string[] {
  return candidates.filter((sentence) => typeof sentence === 'string');
}

export function withInterval({ value, low, high }: Estimate): string {
  return `${formatScore(value)} (95% CI ${formatScore(low)} to ${formatScore(high)})`;
}

export function targetWords({ target: { from, minus } }: AnalysisDefinition, { cuts }: Outcome): string {
  const cutAt = cuts ? `, cut at ${listed(cuts.map((cut) => String(Number(cut.toPrecision(4)))))}` : '';
  return `${from}${minus ? ` minus ${minus}` : ''}${cutAt}`;
}

export function rowWords({ unit }: AnalysisDefinition, { rows, participants }: RowScores): string {
  return unit === 'participant'
    ? `${counted(participants, 'participant')}, each the mean of their recordings`
    : `${counted(rows, 'recording')} of ${counted(participants, 'participant')}`;
}

export function classWords({ perClass }: RowScores): string {
  return listed(perClass.map(({ name, rows }) => `${formatCount(rows)} “${name}”`));
}

export function withSettings(name: string, settings: Settings): string {
  const pairs = Object.keys(settings)
    .sort(compareText)
    .map((key) => `${key} ${settings[key]}`);
  return pairs.length > 0 ? `${name} (${pairs.join(', ')})` : name;
}

export function learnerWords(learner: string, settings: Settings): string {
  return withSettings(learnerTitle(learner), settings);
}
