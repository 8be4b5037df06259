import { checkAnswer } from './check-answer.js';
import type { Answer, Item } from './instrument.js';

/** Whether an answer to one version of an item is an answer to a newer one: always, never, or where it fits. */
export type Likeness = 'alike' | 'unlike' | 'if-it-fits';

/** Wording, points and right answers may differ, since those are what gets mended. */
export function likenessOf(own: Item, newer: Item): Likeness {
  if (isOpen(own)) return 'if-it-fits';
  if (own.type !== newer.type) return 'unlike';
  // An answer outside the newer bounds would be reversed into nonsense.
  if (own.type === 'number') return 'if-it-fits';
  return askedIn(own) === askedIn(newer) ? 'alike' : 'unlike';
}

/** The answer as the newer item stores it, such as 4 for "Agree". Nothing where it does not fit. */
export function refitted(newer: Item, answer: Answer): Answer | undefined {
  const checked = checkAnswer(newer, answer);
  return 'answer' in checked ? (checked.answer ?? undefined) : undefined;
}

/** Read from a file of answers, which does not say what could be answered. */
function isOpen(item: Item): boolean {
  if (item.type === 'number') return item.min === undefined && item.max === undefined;
  return (item.type === 'single' || item.type === 'matrix') && item.options === undefined;
}

function askedIn(item: Item): string {
  const rows = 'rows' in item ? item.rows.map(({ name }) => name) : [];
  const values = 'options' in item ? item.options?.map(({ value }) => String(value)) : undefined;
  return JSON.stringify([rows.sort(), values?.sort()]);
}
