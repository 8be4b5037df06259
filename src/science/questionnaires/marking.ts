import { sum } from '../stats/descriptive.js';
import { isFreeText } from './answers.js';
import { holds } from './conditions.js';
import type { Answer, Answers, Instrument, Scale } from './instrument.js';
import { refitted } from './likeness.js';
import { answerTo, entryOf } from './parts.js';
import { withoutRoundingError } from './points.js';
import { type Choices, planFor, type Term } from './scoring-plan.js';

/** A completed response. */
export interface ScoredResponse {
  questionnaire: string;
  /** Empty for none. */
  wave: string;
  answers: Answers;
  /** The version that was answered. */
  own: Instrument;
  newest: Instrument;
}

/** A response's points under one version of a scale. */
export interface Marked {
  scale: Scale;
  /** In the order of the scale's items, after reversal. */
  points: (number | null)[];
}

/** The newest version's scale where its items were asked alike, so that a mended key reaches old answers, else its own. */
export function markScales({ own, newest, answers }: ScoredResponse): Marked[] {
  return planFor(own, newest).scales.flatMap((choices) => mark(choices, answers) ?? []);
}

/** Each comes as a scale with the item's name. */
export function markTextTests({ own, newest, answers }: ScoredResponse): Marked[] {
  return planFor(own, newest).textTests.flatMap((choices) => mark(choices, answers) ?? []);
}

/** A sum with fewer answers than items is prorated. */
export function scoreOf({ scale, points }: Marked): number | null {
  const known = points.filter((value) => value !== null);
  const answered = known.length;
  if (answered < scale.minAnswered) return null;
  const total = withoutRoundingError(sum(known));
  if (scale.method === 'mean') return total / answered;
  return answered === points.length ? total : (total * points.length) / answered;
}

function mark(choices: Choices, answers: Answers): Marked | undefined {
  for (const { scale, terms } of choices) {
    const fitted = fitAnswers(terms, answers);
    if (fitted) return { scale, points: terms.map((term) => pointsOf(term, answers, fitted)) };
  }
  return undefined;
}

function fitAnswers(terms: Term[], answers: Answers): Answers | undefined {
  const changed = new Map<string, Answer>();
  for (const { scored, likeness } of terms) {
    const { name } = scored.item;
    const answer = likeness === 'if-it-fits' && !changed.has(name) ? entryOf(answers, name) : undefined;
    if (answer === undefined) continue;
    const fitted = refitted(scored.item, answer);
    if (fitted === undefined) return undefined;
    if (fitted !== answer) changed.set(name, fitted);
  }
  return changed.size === 0 ? answers : { ...answers, ...Object.fromEntries(changed) };
}

function pointsOf({ asked, scorer, isReversed }: Term, answers: Answers, fitted: Answers): number | null {
  if (!holds(asked.item.showIf, answers)) return null;
  const answer = answerTo(fitted, asked.item.name, asked.row);
  // What was free text when it was answered may never have been shown, for want of consent.
  const ifUnanswered = scorer.isTest && !isFreeText(asked.item) ? 0 : null;
  const points = answer === undefined ? ifUnanswered : scorer.pointsFor(answer);
  return points !== null && isReversed ? scorer.bounds![0] + scorer.bounds![1] - points : points;
}
