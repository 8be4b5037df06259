import { indexOfLargest } from '../stats/descriptive.js';
import { columnsOfFeatures } from './encoding.js';
import { learnerNamed } from './learners/registry.js';
import { fitPipeline, type Pipeline, prepare } from './pipeline.js';
import { givenSettings, type Procedure } from './procedure-definition.js';
import type { Seeds } from './seeds.js';
import { SELECTORS } from './select/registry.js';
import type { Selection } from './select/selector.js';
import { type Table, withFeatures } from './table.js';
import { tryLearners } from './trials.js';
import type { Work } from './work.js';

export interface Fitted {
  /** Of the table's features. Pipelines take only those that are kept. */
  selection: Selection;
  /** The position, among the procedure's learners, of the one that it chose. */
  chosen: number;
  /** Fits one of those learners, with the features and settings that the procedure found for it. */
  pipelineOf(learner: number): Pipeline;
}

/** The whole procedure on some training rows. Whatever is chosen from data is chosen in here, so it cannot leak. */
export function* fitProcedure(table: Table, rows: number[], procedure: Procedure, seeds: Seeds): Work<Fitted> {
  const { learners, balance } = procedure;
  const selection = withNeeded(yield* selectFeatures(table, rows, procedure, seeds), table, procedure);
  const narrowed = withFeatures(table, selection.kept);
  const best = yield* tryLearners(narrowed, rows, procedure, seeds);
  const prepared = prepare(narrowed, rows, balance, seeds('balance'));
  return {
    selection,
    chosen: best ? indexOfLargest(best.map(({ score }) => score)) : 0,
    pipelineOf: (i) =>
      fitPipeline(prepared, learners[i].learner, best?.[i].settings ?? givenSettings(learners[i]), seeds('learner')),
  };
}

function* selectFeatures(table: Table, rows: number[], { select, balance }: Procedure, seeds: Seeds): Work<Selection> {
  const all = { kept: [...table.columns.keys()] };
  if (!select) return all;
  // Weights stand in for resampling, whose copies would only slow the search.
  const weighing = { method: balance.method === 'none' ? 'none' : 'weights' };
  const { encoders, balanced } = prepare(table, rows, weighing, seeds('balance'));
  if (balanced.classCount < 2 || balanced.inputs.columnCount === 0) return all;
  const { method, ...settings } = select;
  const candidates = { ...balanced, columnsOfFeature: columnsOfFeatures(encoders) };
  return yield* SELECTORS[method].select(candidates, seeds('select'), settings);
}

function withNeeded(selection: Selection, { columns }: Table, { learners }: Procedure): Selection {
  const needed = learners.flatMap(({ learner }) => learnerNamed(learner).needs ?? []);
  if (needed.length === 0) return selection;
  const kept = [...columns.keys()].filter(
    (feature) => selection.kept.includes(feature) || needed.includes(columns[feature].name),
  );
  return { ...selection, kept };
}
