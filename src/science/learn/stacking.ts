import { indexOfLargest } from '../stats/descriptive.js';
import { encode } from './encoding.js';
import { splitByParticipant } from './folds.js';
import { applyPipeline } from './pipeline.js';
import type { Procedure } from './procedure-definition.js';
import { fitProcedure, type Fitted } from './procedure.js';
import { type Seeds, seedsWithin } from './seeds.js';
import { allRows, type PredictorTable, type Table, withFeatures } from './table.js';
import { MAX_INNER_FOLDS } from './trials.js';
import type { Work } from './work.js';

export interface Stacked extends Fitted {
  /** The kept features, for every row, with those that are predictions filled in. */
  table: Table;
  /** For each of the table's predictors, its own fit to the rows, if any of them has its class. */
  predictors: (Fitted | null)[];
}

/**
 * Fits the procedure, and before it each model whose prediction is one of its features. A training row gets that
 * prediction from inner folds, so that it is no better there than it will be for new people.
 */
export function* fitStacked(table: Table, rows: number[], procedure: Procedure, seeds: Seeds): Work<Stacked> {
  const columns = [...table.columns];
  const predictors: (Fitted | null)[] = [];
  for (const [i, predictor] of (table.predictors ?? []).entries()) {
    const texts = new Array<string | null>(table.classOfRow.length).fill(null);
    const seedsOf = (fit: number): Seeds => seedsWithin(seeds, 'predictor', i, fit);
    predictors.push(yield* predictInto(texts, predictor, rows, allRows(table), seedsOf(0)));
    for (const row of rows) texts[row] = null;
    const folds = splitByParticipant(table, rows, MAX_INNER_FOLDS, seeds('predictor', i));
    for (const [fold, { training, heldOut }] of folds.entries()) {
      yield* predictInto(texts, predictor, training, heldOut, seedsOf(fold + 1));
    }
    columns[predictor.column] = { name: columns[predictor.column].name, texts };
  }
  const filled = { ...table, columns };
  const fitted = yield* fitProcedure(filled, rows, procedure, seeds);
  return { ...fitted, table: withFeatures(filled, fitted.selection.kept), predictors };
}

function* predictInto(
  texts: (string | null)[],
  { table, hasClass, classNames, procedure }: PredictorTable,
  training: number[],
  wanted: number[],
  seeds: Seeds,
): Work<Fitted | null> {
  const known = training.filter((row) => hasClass[row]);
  if (known.length === 0) return null;
  const fitted = yield* fitProcedure(table, known, procedure, seeds);
  const pipeline = fitted.pipelineOf(fitted.chosen);
  const inputs = encode(pipeline.encoders, withFeatures(table, fitted.selection.kept).columns, wanted);
  const probabilities = applyPipeline(pipeline, inputs);
  wanted.forEach((row, i) => {
    texts[row] = classNames[indexOfLargest(probabilities.subarray(i * table.classCount, (i + 1) * table.classCount))];
  });
  yield;
  return fitted;
}
