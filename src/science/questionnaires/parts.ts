import type { Answer, Answers, Item, OptionValue } from './instrument.js';

/** What a scale or a condition can name: an item, or one row of a matrix. */
export interface Part {
  item: Item;
  row?: string;
}

/** By `ITEM` or `ITEM.ROW`. A matrix is there only as its rows. */
export function partsOf(items: Item[]): Map<string, Part> {
  return new Map(
    items.flatMap((item): [string, Part][] =>
      item.type === 'matrix'
        ? item.rows.map(({ name }) => [`${item.name}.${name}`, { item, row: name }])
        : [[item.name, { item }]],
    ),
  );
}

/** An item or a row may be named `constructor`, which every object inherits. */
export function entryOf<Entry>(record: Record<string, Entry> | undefined, name: string): Entry | undefined {
  return record !== undefined && Object.hasOwn(record, name) ? record[name] : undefined;
}

export function rowsOf(answer: Answer | null | undefined): Record<string, OptionValue> | undefined {
  return typeof answer === 'object' && answer !== null && !Array.isArray(answer) ? answer : undefined;
}

export function answerTo(answers: Answers, item: string, row?: string): OptionValue | OptionValue[] | undefined {
  const answer = entryOf(answers, item);
  if (row !== undefined) return entryOf(rowsOf(answer), row);
  return typeof answer !== 'object' || Array.isArray(answer) ? answer : undefined;
}
