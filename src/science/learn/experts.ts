import { measureAgreement } from '../agreement/agreement.js';
import { goodnessOfFit } from '../stats/count-tests.js';
import { classTotals } from './learners/class-totals.js';

export interface ExpertCheck {
  rows: number;
  /** In the order of the classes. */
  predictedCounts: number[];
  expertCounts: number[];
  /** Null where the model predicts a class that the experts never give. */
  chiSquare: number | null;
  df: number | null;
  pValue: number | null;
  kappa: number | null;
  kappaLow: number | null;
  kappaHigh: number | null;
}

/** Counts can fit perfectly while every single row differs, so kappa stands beside the published test. */
export function checkAgainstExperts(pairs: { predicted: number; expert: number }[], classCount: number): ExpertCheck {
  const [predictedCounts, expertCounts] = (['predicted', 'expert'] as const).map((side) =>
    classTotals(
      pairs.map((pair) => pair[side]),
      classCount,
    ),
  );
  const fit = goodnessOfFit(predictedCounts, expertCounts);
  const { cohenKappa, low, high } = measureAgreement(
    pairs.flatMap((pair, item) =>
      Object.entries(pair).map(([annotator, k]) => ({ item: String(item), task: '', annotator, value: String(k) })),
    ),
  );
  return {
    rows: pairs.length,
    predictedCounts,
    expertCounts,
    chiSquare: fit?.statistic ?? null,
    df: fit?.df ?? null,
    pValue: fit?.pValue ?? null,
    kappa: cohenKappa,
    kappaLow: low,
    kappaHigh: high,
  };
}
