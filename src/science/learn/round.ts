import { type Fold, splitByParticipant } from './folds.js';
import { permuteLabels } from './permute-labels.js';
import { applyPipeline, type Pipeline } from './pipeline.js';
import { fitProcedure, type Procedure } from './procedure.js';
import { randomFor } from './seeds.js';
import { allRows, type Table } from './table.js';

const MAX_FOLDS = 10;

export const TRUE_LABELS = 0;

/** One cross-validation: of the true labels, or of a permutation of them, counted from 1. */
export interface Round {
  permutation: number;
  table: Table;
  folds: Fold[];
}

/** Depends on its arguments alone, so any worker can plan the same round. */
export function planRound(original: Table, seed: number, permutation: number): Round {
  const table =
    permutation === TRUE_LABELS
      ? original
      : { ...original, classOfRow: permuteLabels(original, randomFor(seed, 'labels', permutation)) };
  const folds = splitByParticipant(table, allRows(table), MAX_FOLDS, randomFor(seed, 'folds', permutation));
  return { permutation, table, folds };
}

/** A run's unit of work: fits the procedure without one fold, and predicts that fold. */
export function runFold(
  { permutation, table, folds }: Round,
  fold: number,
  procedure: Procedure,
): { pipeline: Pipeline; probabilities: Float64Array } {
  const { training, heldOut } = folds[fold];
  const pipeline = fitProcedure(table, training, procedure, randomFor(procedure.seed, 'fold', permutation, fold));
  return { pipeline, probabilities: applyPipeline(pipeline, table.columns, heldOut) };
}
