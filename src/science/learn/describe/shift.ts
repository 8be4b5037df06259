import type { Table } from '../table.js';

export interface Shift {
  feature: string;
  trainingMean: number | null;
  cohortMean: number | null;
  shiftSds: number | null;
  categoryShift: number | null;
  trainingMissingShare: number;
  cohortMissingShare: number;
  holmP: number | null;
  shifted: boolean;
}

export function featureShifts(training: Table, cohort: Table): Shift[] {
  return [];
}
