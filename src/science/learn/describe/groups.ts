import type { Table } from '../table.js';

export interface GroupRow {
  feature: string;
  classes: GroupSummary[];
  contrasts: Contrast[];
}
export interface GroupSummary {
  class: string;
  participants: number;
  mean: number | null;
  sd: number | null;
  shapiroP: number | null;
}
export interface Contrast {
  class: string | null;
  against: string | null;
  test: 'welch' | 'mann-whitney' | 'paired-t' | 'wilcoxon' | 'chi-square' | 'fisher' | null;
  statistic: number | null;
  cohenD: number | null;
  pValue: number | null;
  holmP: number | null;
  fdrP: number | null;
}

export function describeGroups(table: Table, classNames: string[]): GroupRow[] {
  return [];
}
