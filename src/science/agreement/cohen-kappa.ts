import { compareText } from '../names.js';
import { sum } from '../stats/descriptive.js';

/** One cell of a confusion matrix. Empty cells are left out, so that a scheme with many values stays small. */
export interface ConfusionCell {
  first: string;
  second: string;
  items: number;
}

export interface Kappa {
  items: number;
  observed: number | null;
  chance: number | null;
  cohenKappa: number | null;
  low: number | null;
  high: number | null;
  strength: string | null;
  /** Why there is no kappa. */
  reason: string | null;
  confusion: ConfusionCell[];
}

const Z_95 = 1.959963984540054;

/** Landis and Koch (1977), whose bands are given to two decimals. */
export function strengthOf(kappa: number): string {
  const hundredths = Math.round(kappa * 100);
  if (hundredths < 0) return 'poor';
  return ['slight', 'fair', 'moderate', 'substantial', 'almost perfect'][Math.max(0, Math.ceil(hundredths / 20) - 1)];
}

export function noKappa(reason: string, items = 0): Kappa {
  const missing = { observed: null, chance: null, cohenKappa: null, low: null, high: null, strength: null };
  return { items, ...missing, reason, confusion: [] };
}

/** Cohen (1960), with the large-sample interval of Fleiss, Cohen and Everitt (1969). A pair is one item's two values. */
export function cohenKappa(pairs: readonly (readonly [string, string])[]): Kappa {
  const items = pairs.length;
  if (items === 0) return noKappa('No item was labelled by two annotators.');

  const confusion = tally(pairs);
  const firstShare = shares(confusion, 'first', items);
  const secondShare = shares(confusion, 'second', items);
  const agreed = confusion.filter((cell) => cell.first === cell.second);
  const observed = sum(agreed.map((cell) => cell.items)) / items;
  const chance = sum([...new Set(confusion.map((cell) => cell.first))].map((v) => firstShare(v) * secondShare(v)));
  if (confusion.length === 1 && agreed.length === 1) {
    const reason = 'Every label has the same value, so agreement cannot be told from chance.';
    return { ...noKappa(reason, items), observed, chance, confusion };
  }

  const kappa = (observed - chance) / (1 - chance);
  const meanSquare = sum(
    confusion.map((cell) => {
      const margins = secondShare(cell.first) + firstShare(cell.second);
      return (cell.items / items) * (Number(cell.first === cell.second) - margins * (1 - kappa)) ** 2;
    }),
  );
  const variance = (meanSquare - (kappa - chance * (1 - kappa)) ** 2) / (items * (1 - chance) ** 2);
  const margin = Z_95 * Math.sqrt(Math.max(0, variance));
  const [low, high] = [kappa - margin, kappa + margin];
  return {
    items,
    observed,
    chance,
    cohenKappa: kappa,
    low,
    high,
    strength: strengthOf(kappa),
    reason: null,
    confusion,
  };
}

function tally(pairs: readonly (readonly [string, string])[]): ConfusionCell[] {
  const cells = new Map<string, ConfusionCell>();
  for (const [first, second] of pairs) {
    const key = `${first}\0${second}`;
    const cell = cells.get(key) ?? { first, second, items: 0 };
    cell.items++;
    cells.set(key, cell);
  }
  return [...cells.values()].sort((a, b) => compareText(a.first, b.first) || compareText(a.second, b.second));
}

function shares(confusion: ConfusionCell[], side: 'first' | 'second', items: number): (value: string) => number {
  const counts = new Map<string, number>();
  for (const cell of confusion) counts.set(cell[side], (counts.get(cell[side]) ?? 0) + cell.items);
  return (value) => (counts.get(value) ?? 0) / items;
}
