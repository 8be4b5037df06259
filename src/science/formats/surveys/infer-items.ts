import { groupBy } from '../../collections.js';
import type { Item } from '../../questionnaires/instrument.js';
import { optionName } from '../../questionnaires/options.js';
import type { Link } from './match-items.js';
import { areNumbers } from './numbers.js';
import { type Sheet, textAt } from './sheet.js';
import { nameGiver, slug } from './slug.js';
import type { Column } from './tools/tool.js';
import { isClosed, isNoAnswer, readTick, valuesOf } from './values.js';

const MAX_TEXT_CHARACTERS = 1_000;

/**
 * An item for each question. The cells decide only its type: all that it holds comes from the header, since an
 * instrument outlives an erasure.
 */
export function inferItems(columns: Column[], sheet: Sheet): Link[] {
  const mapped = columns.filter(({ isMapped }) => isMapped);
  const giveName = nameGiver(['participant', 'wave', ...mapped.map(({ part, code }) => part?.question.code ?? code)]);
  const question = (
    { isMapped }: Column,
    { code, text }: { code: string; text: string },
  ): Pick<Item, 'name' | 'text' | 'required'> => ({
    name: isMapped && !code.includes('.') ? code : giveName(code),
    text: shorten(text),
    required: false,
  });

  const groups = groupBy(columns, (column) => (column.part ? slug(column.part.question.code) : column));
  return [...groups.values()].flatMap((group): Link[] => {
    const type = typeOfGroup(group, sheet);
    if (!type)
      return group.map((column) => ({
        column,
        item: { ...question(column, column), type: typeOfColumn(column, sheet) },
      }));
    const parts = group.map(({ part }) => part!);
    const giveRowName = nameGiver();
    const keys = parts.map(({ code }) => (type === 'matrix' ? giveRowName(code) : toValue(code)));
    const texts = parts.map(({ text }) => shorten(text));
    const common = question(group[0], parts[0].question);
    const item: Item =
      type === 'matrix'
        ? { ...common, type, rows: keys.map((name, at) => ({ name: String(name), text: texts[at] })) }
        : { ...common, type, options: keys.map((value, at) => ({ value, text: texts[at] })) };
    return group.map((column, at) => ({ column, item, part: keys[at] }));
  });
}

/** Undefined where the columns are better read as an item each. */
function typeOfGroup(group: Column[], sheet: Sheet): 'multiple' | 'matrix' | undefined {
  const [{ part, entry }] = group;
  if (!part || new Set(group.map((column) => optionName({ value: column.part?.code ?? '' }))).size < group.length)
    return undefined;
  if (part.kind === 'option' || (!part.kind && areBoxes(group, sheet))) return 'multiple';
  if (entry === 'chosen') return 'matrix';
  // With a full stop in a header, one column is as likely to be `age.years` as a matrix of one row.
  if (group.length === 1 && !part.kind) return undefined;
  const values = group.map((column) => valuesOf(column, sheet));
  const all = values.flat();
  return isClosed(all) || areNumbers(all, sheet) ? 'matrix' : undefined;
}

function areBoxes(group: Column[], sheet: Sheet): boolean {
  let [hasTick, hasOtherThanOne] = [false, false];
  for (const row of sheet.rows) {
    const texts = group.map((column) => textAt(row, column));
    const ticks = group.flatMap((column, at) =>
      isNoAnswer(texts[at], sheet.tool) ? [] : [readTick(texts[at], column)],
    );
    // A no beside a gap shows rows that were answered one by one.
    if (ticks.includes(undefined) || (ticks.includes(false) && ticks.length < group.length)) return false;
    hasTick ||= ticks.length > 0;
    hasOtherThanOne ||= ticks.length > 0 && texts.some((text) => text !== '1');
  }
  // Nothing but ones could as well be ratings.
  return hasTick && hasOtherThanOne;
}

function typeOfColumn(column: Column, sheet: Sheet): 'single' | 'number' | 'text' {
  if (column.entry === 'chosen') return 'single';
  const values = valuesOf(column, sheet);
  if (areNumbers(values, sheet)) return 'number';
  return column.entry !== 'typed' && isClosed(values) ? 'single' : 'text';
}

/** A code as a number, where that loses nothing. */
export function toValue(code: string): string | number {
  return /^-?\d/.test(code) && String(Number(code)) === code ? Number(code) : code;
}

function shorten(text: string): string {
  const tidy = text.replace(/\s+/g, ' ');
  return tidy.length > MAX_TEXT_CHARACTERS
    ? `${tidy.slice(0, MAX_TEXT_CHARACTERS - 1).replace(/\p{Cs}$/u, '')}…`
    : tidy;
}
