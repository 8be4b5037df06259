import type { Random } from '../../stats/random.js';
import { type Fold, splitByParticipant } from '../folds.js';
import type { Labelled } from '../table.js';

/** Folds that split the participants of `rows`, or none where there is only one. */
export function innerFolds(table: Labelled, rows: number[], maxFolds: number, random: Random): Fold[] {
  const first = table.participantOfRow[rows[0]];
  const hasOthers = rows.some((row) => table.participantOfRow[row] !== first);
  return hasOthers ? splitByParticipant(table, rows, maxFolds, random) : [];
}
