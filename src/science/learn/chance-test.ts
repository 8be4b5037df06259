import { holm } from '../stats/adjust.js';
import { poolOverFolds } from './folds.js';
import { aucOf } from './metrics.js';
import { applyPipeline } from './pipeline.js';
import type { Procedure } from './procedure-definition.js';
import { fitFold, planRound } from './round.js';
import type { Table } from './table.js';
import type { Work } from './work.js';

const ENOUGH_AS_GOOD = 10;
const ENOUGH_WITH_NONE = 59;
const SIGNIFICANCE = 0.05;
/** Equal AUCs can differ in their last digits, after a mean over classes or a trip through storage. */
const AUC_ROUNDING = 1e-12;

export type Verdict = 'better-than-chance' | 'no-evidence' | 'untested';

/** The AUC of the whole procedure, folds included, on one permutation of the labels. */
export function* permutedAuc(table: Table, permutation: number, procedure: Procedure): Work<number> {
  const round = planRound(table, procedure.seed, permutation);
  const ofFold: Float64Array[] = [];
  for (const fold of round.folds.keys()) {
    const { pipeline, heldOut } = yield* fitFold(round, fold, procedure);
    ofFold.push(applyPipeline(pipeline, heldOut));
  }
  return aucOf({ ...round.table, probabilities: poolOverFolds(round.table, round.folds, (_, fold) => ofFold[fold]) })();
}

export interface TestState {
  /** How many permutations it took, or is likely to. */
  permutations: number;
  isSettled: boolean;
  pValue: number | null;
}

/**
 * Where a permutation test stands, given the AUCs of permutations 1, 2 and so on. It stops early once the answer is
 * plain either way (after Besag and Clifford, 1991), and ignores any that were computed past that point. With several
 * models it runs so many times as long, to leave room for Holm's adjustment.
 */
export function testState(observedAuc: number, permutedAucs: number[], limit: number, modelCount: number): TestState {
  if (limit === 0) return { permutations: 0, isSettled: true, pValue: null };
  const atMost = limit * modelCount;
  const withNone = Math.min(atMost, ENOUGH_WITH_NONE * modelCount);
  let asGood = 0;
  for (const [i, auc] of permutedAucs.entries()) {
    const permutations = i + 1;
    if (auc >= observedAuc - AUC_ROUNDING) asGood++;
    if (asGood === ENOUGH_AS_GOOD) return { permutations, isSettled: true, pValue: asGood / permutations };
    if (permutations === (asGood === 0 ? withNone : atMost)) {
      return { permutations, isSettled: true, pValue: (asGood + 1) / (permutations + 1) };
    }
  }
  const likely = asGood === 0 ? withNone : Math.ceil((ENOUGH_AS_GOOD * permutedAucs.length) / asGood);
  return { permutations: Math.min(atMost, likely), isSettled: false, pValue: null };
}

/** For all the models of a run at once, since their p-values are adjusted together. */
export function judge(tests: { auc: number; pValue: number | null }[]): { pValue: number | null; verdict: Verdict }[] {
  const adjusted = holm(tests.map(({ pValue }) => pValue ?? 1));
  return tests.map(({ auc, pValue }, i) => {
    if (pValue === null) return { pValue, verdict: 'untested' };
    const beatsChance = adjusted[i] < SIGNIFICANCE && auc > 0.5;
    return { pValue: adjusted[i], verdict: beatsChance ? 'better-than-chance' : 'no-evidence' };
  });
}
