import type { Table } from '../table.js';

export interface Correlation {
  feature: string;
  target: string;
  participants: number;
  pearson: number | null;
  pearsonP: number | null;
  pearsonHolmP: number | null;
  spearman: number | null;
  spearmanP: number | null;
  spearmanHolmP: number | null;
}

export function correlate(table: Table, targets: { name: string; values: Float64Array }[]): Correlation[] {
  return [];
}
