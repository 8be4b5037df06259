import { InputError } from '../input-error.js';
import { indexOfLargest } from '../stats/descriptive.js';
import type { Random } from '../stats/random.js';
import type { AnalysisDefinition } from './definition.js';
import { poolOverFolds, splitByParticipant } from './folds.js';
import { learnerNamed } from './learners/registry.js';
import { aucOf } from './metrics.js';
import { applyPipeline, fitPipeline, type Pipeline } from './pipeline.js';
import { pick, type Table } from './table.js';

export type Procedure = Pick<AnalysisDefinition, 'learners' | 'balance' | 'permutations' | 'seed'>;

const MAX_INNER_FOLDS = 5;

/** The whole procedure on some training rows. Whatever is chosen from data is chosen in here, so it cannot leak. */
export function fitProcedure(table: Table, rows: number[], procedure: Procedure, random: Random): Pipeline {
  requireFewEnoughRows(table, procedure.learners);
  return fitPipeline(table, rows, chooseLearner(table, rows, procedure, random), procedure.balance, random);
}

/** The learner with the best AUC over inner folds of `rows`: the first listed, on a tie or with nobody to hold out. */
function chooseLearner(table: Table, rows: number[], { learners, balance }: Procedure, random: Random): string {
  if (learners.length === 1 || new Set(pick(table.participantOfRow, rows)).size < 2) return learners[0];
  const folds = splitByParticipant(table, rows, MAX_INNER_FOLDS, random);
  const timesCounted = new Int32Array(table.classOfRow.length);
  for (const row of rows) timesCounted[row] = 1;
  const aucs = learners.map((learner) => {
    const probabilities = poolOverFolds(table, folds, ({ training, heldOut }) =>
      applyPipeline(fitPipeline(table, training, learner, balance, random), table.columns, heldOut),
    );
    return aucOf({ ...table, probabilities })(timesCounted);
  });
  return learners[indexOfLargest(aucs)];
}

/** Judges the whole table, or every fold could pass and the final model be refused after all that work. */
function requireFewEnoughRows({ classOfRow }: Table, learners: string[]): void {
  for (const name of learners) {
    const { maxRows = Infinity } = learnerNamed(name);
    if (classOfRow.length > maxRows) {
      throw new InputError(
        'cannot-validate',
        `The learner "${name}" is too slow for more than ${maxRows} rows, and this analysis has ${classOfRow.length}. ` +
          'Use "logistic", or keep fewer rows with "where".',
      );
    }
  }
}
