import { bootstrap, type Estimate } from './bootstrap.js';
import { accuracy, aucOf, balancedAccuracy, brierOf, type ClassScores, classScores, confusionOf } from './metrics.js';
import { randomFor } from './seeds.js';
import type { Labelled } from './table.js';

export interface Estimates {
  auc: Estimate;
  balancedAccuracy: Estimate;
  accuracy: Estimate;
  brier: Estimate;
}

export interface Scores extends Estimates {
  /** The accuracy of always answering with the largest class. */
  majorityAccuracy: number;
  perClass: ({ name: string } & ClassScores)[];
  /** By true class, then by predicted class. */
  confusion: number[][];
}

export function estimatesOf(rows: Labelled, probabilities: Float64Array, seed: number): Estimates {
  const predictions = { ...rows, probabilities };
  const confusionWhen = confusionOf(predictions);
  const estimates = bootstrap(
    rows,
    [
      aucOf(predictions),
      (timesCounted) => balancedAccuracy(confusionWhen(timesCounted)),
      (timesCounted) => accuracy(confusionWhen(timesCounted)),
      brierOf(predictions),
    ],
    randomFor(seed, 'bootstrap'),
  );
  return { auc: estimates[0], balancedAccuracy: estimates[1], accuracy: estimates[2], brier: estimates[3] };
}

export function scoresOf(rows: Labelled, classNames: string[], probabilities: Float64Array, seed: number): Scores {
  const confusion = confusionOf({ ...rows, probabilities })();
  const perClass = classNames.map((name, k) => ({ name, ...classScores(confusion, k) }));
  return {
    ...estimatesOf(rows, probabilities, seed),
    majorityAccuracy: Math.max(...perClass.map((scores) => scores.rows)) / rows.classOfRow.length,
    perClass,
    confusion,
  };
}
