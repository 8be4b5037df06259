import { bootstrap, type Estimate } from './bootstrap.js';
import type { Dataset } from './dataset.js';
import { poolOverFolds } from './folds.js';
import { accuracy, aucOf, balancedAccuracy, brierOf, type ClassScores, classScores, confusionOf } from './metrics.js';
import type { Procedure } from './procedure.js';
import { planRound, type Round, runFold, TRUE_LABELS } from './round.js';
import { randomFor } from './seeds.js';
import { pValueIfSettled } from './stopping.js';
import { tableOf } from './table.js';
import { taskOnlyAuc } from './task-baseline.js';

export type { Estimate, Procedure };

const SIGNIFICANCE = 0.05;
/** Equal AUCs can differ in their last digits, after a mean over classes or a trip through storage. */
const AUC_ROUNDING = 1e-12;

/** Pooled over the out-of-fold predictions. */
export interface Scores {
  auc: Estimate;
  balancedAccuracy: Estimate;
  accuracy: Estimate;
  brier: Estimate;
  /** The accuracy of always answering with the largest class. */
  majorityAccuracy: number;
  perClass: ({ name: string } & ClassScores)[];
  /** By true class, then by predicted class. */
  confusion: number[][];
  /** The AUC of knowing only the task, on the same folds. Null where all rows share a task, or no task repeats. */
  taskOnlyAuc: number | null;
}

export interface Validation {
  foldCount: number;
  /** Counts from 0. */
  foldOfRow: number[];
  /** For each row, from the model that did not see its participant. */
  probabilities: number[][];
  learnerOfFold: string[];
  scores: Scores;
}

export type Verdict = 'better-than-chance' | 'no-evidence' | 'untested';

/** Long work that pauses after each step, so that its caller can report progress. */
export type Steps<Result> = Generator<{ done: number; atMost: number }, Result>;

/** Scores the whole procedure on participants that it has not seen, a fold a step. */
export function* crossValidation(dataset: Dataset, procedure: Procedure): Steps<Validation> {
  const round = planRound(tableOf(dataset), procedure.seed, TRUE_LABELS);
  const { table, folds } = round;
  const foldOfRow = dataset.rows.map(() => 0);
  const fitted: ReturnType<typeof runFold>[] = [];
  for (const [fold, { heldOut }] of folds.entries()) {
    for (const row of heldOut) foldOfRow[row] = fold;
    fitted.push(runFold(round, fold, procedure));
    yield { done: fold + 1, atMost: folds.length };
  }
  const pooled = poolOverFolds(table, folds, (_, fold) => fitted[fold].probabilities);
  return {
    foldCount: folds.length,
    foldOfRow,
    probabilities: dataset.rows.map((_, row) => [
      ...pooled.subarray(row * table.classCount, (row + 1) * table.classCount),
    ]),
    learnerOfFold: fitted.map(({ pipeline }) => pipeline.learner),
    scores: scoresOf(dataset, procedure, round, pooled),
  };
}

/** Repeats the whole procedure, folds included, on permuted labels. It yields after each, so a caller can stop it. */
export function* permutationTest(
  dataset: Dataset,
  procedure: Procedure,
  observedAuc: number,
): Steps<{ pValue: number | null; permutations: number }> {
  const table = tableOf(dataset);
  const atMost = procedure.permutations;
  let asGood = 0;
  for (let done = 1; done <= atMost; done++) {
    const round = planRound(table, procedure.seed, done);
    const probabilities = poolOverFolds(table, round.folds, (_, fold) => runFold(round, fold, procedure).probabilities);
    if (aucOf({ ...round.table, probabilities })() >= observedAuc - AUC_ROUNDING) asGood++;
    yield { done, atMost };
    const pValue = pValueIfSettled(asGood, done, atMost);
    if (pValue !== null) return { pValue, permutations: done };
  }
  return { pValue: null, permutations: 0 };
}

export function verdictOf(auc: number, pValue: number | null): Verdict {
  if (pValue === null) return 'untested';
  return pValue < SIGNIFICANCE && auc > 0.5 ? 'better-than-chance' : 'no-evidence';
}

function scoresOf(
  { classNames, rows }: Dataset,
  procedure: Procedure,
  round: Round,
  probabilities: Float64Array,
): Scores {
  const predictions = { ...round.table, probabilities };
  const confusionWhen = confusionOf(predictions);
  const estimates = bootstrap(
    round.table,
    [
      aucOf(predictions),
      (timesCounted) => balancedAccuracy(confusionWhen(timesCounted)),
      (timesCounted) => accuracy(confusionWhen(timesCounted)),
      brierOf(predictions),
    ],
    randomFor(procedure.seed, 'bootstrap'),
  );
  const confusion = confusionWhen();
  const perClass = classNames.map((name, k) => ({ name, ...classScores(confusion, k) }));
  return {
    auc: estimates[0],
    balancedAccuracy: estimates[1],
    accuracy: estimates[2],
    brier: estimates[3],
    majorityAccuracy: Math.max(...perClass.map((scores) => scores.rows)) / rows.length,
    perClass,
    confusion,
    taskOnlyAuc: taskOnlyAuc(
      round,
      rows.map((row) => row.task),
      procedure.balance,
    ),
  };
}
