// A participant counts once in every description, however many rows they have.
import { finiteOrNull } from '../../stats/finite.js';

/** Equal values give exactly that value, or rounding would tell people apart by their number of rows. */
export function meanAt(numbers: ArrayLike<number>, rows: Iterable<number>): number | null {
  let [origin, offsets, count] = [NaN, 0, 0];
  for (const row of rows) {
    if (!Number.isFinite(numbers[row])) continue;
    if (count++ === 0) origin = numbers[row];
    offsets += numbers[row] - origin;
  }
  return finiteOrNull(origin + offsets / count);
}

export function meanOf(values: number[]): number | null {
  return meanAt(values, values.keys());
}

export function commonestAt(texts: (string | null)[], rows: number[]): string | null {
  return commonestFirst(present(rows.map((row) => texts[row])))[0]?.[0] ?? null;
}

/** Each text with its count. Ties are in alphabetical order, so the order of rows does not matter. */
export function commonestFirst(texts: string[]): [text: string, count: number][] {
  return [...tally(texts)].sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1));
}

export function tally(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

export function present<Value>(values: (Value | null)[]): Value[] {
  return values.filter((value) => value !== null);
}
