import { normalQuantile } from '../../stats/distributions.js';
import type { Value } from '../../values.js';
import { numberColumn, type Table, textColumn } from '../table.js';

/** By default each row is a participant of its own. */
export function tableWith(
  features: Record<string, Value[]>,
  { classes, participants }: { classes?: number[]; participants?: number[] } = {},
): Table {
  const rows = [...Object.values(features)[0].keys()];
  return {
    columns: Object.entries(features).map(([name, values]) =>
      (values.some((value) => typeof value === 'string') ? textColumn : numberColumn)(name, values),
    ),
    classCount: Math.max(0, ...(classes ?? [])) + 1,
    classOfRow: Int32Array.from(classes ?? rows.map(() => 0)),
    participantOfRow: Int32Array.from(participants ?? rows),
  };
}

/** Evenly spaced quantiles of a normal distribution with an SD of 1. */
export function bell(count: number, mean = 0): number[] {
  return Array.from({ length: count }, (_, i) => mean + normalQuantile((i + 0.5) / count));
}

export function times<Item>(count: number, item: Item): Item[] {
  return new Array<Item>(count).fill(item);
}
