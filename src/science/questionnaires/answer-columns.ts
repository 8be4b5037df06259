import type { Value } from '../values.js';
import type { Answers, Instrument, Item } from './instrument.js';
import { isSameValue, optionName } from './options.js';
import { answerTo } from './parts.js';

export interface AnswerColumn {
  /** `ITEM`, `ITEM.ROW` or `ITEM.OPTION`. */
  header: string;
  read: (answers: Answers) => Value;
}

/** The answers as a flat table: a 0 or 1 for each option of a multiple choice, and a column for each row of a matrix. */
export function answerColumns(instrument: Instrument): AnswerColumn[] {
  return instrument.items.flatMap(columnsOf);
}

export function columnsOf(item: Item): AnswerColumn[] {
  const { name } = item;
  const reader = (row?: string) => (answers: Answers) => {
    const answer = answerTo(answers, name, row);
    return answer === undefined || Array.isArray(answer) ? null : answer;
  };
  if (item.type === 'matrix')
    return item.rows.map((row) => ({ header: `${name}.${row.name}`, read: reader(row.name) }));
  if (item.type !== 'multiple') return [{ header: name, read: reader() }];
  return item.options.map((option) => ({
    header: `${name}.${optionName(option)}`,
    read: (answers) => {
      const ticked = answerTo(answers, name);
      return Array.isArray(ticked) ? Number(ticked.some((value) => isSameValue(value, option.value))) : null;
    },
  }));
}
