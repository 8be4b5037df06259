import type { Random } from '../../stats/random.js';
import { takeColumns } from '../learners/columns.js';
import { LogLoss } from '../learners/log-loss.js';
import { LogisticSolver } from '../learners/logistic-solver.js';
import { takeRows } from '../learners/take-rows.js';
import type { Work } from '../work.js';
import { innerFolds } from './inner-folds.js';
import type { Candidates } from './selector.js';

const JUDGING_FOLDS = 5;
/** Firmer than logistic's default, under which fits to few rows are so sure of themselves that their loss is erratic. */
export const JUDGING_RIDGE = 4;
/** In nats. Among the hundreds of subsets that a search tries, some noise always gains a little. */
export const COST_PER_FEATURE = 0.5;
/** Far too little to decide a feature's fate. */
const NEGLIGIBLE_GAIN = 0.01;
/** Rows × coefficients of the fits that take some tens of milliseconds. */
const WORK_BETWEEN_PAUSES = 2e6;

/** How badly some features, ascending and at least one, predict the class. */
export type LossOfSubset = (features: number[]) => Work<number>;

interface Trial {
  solver: LogisticSolver;
  heldOut: LogLoss;
}

/** The columns of a subset with the intercept's last, and their coefficients in each trial. */
interface Fitted {
  columns: number[];
  coefficients: Float64Array[];
  loss: number;
}

/**
 * Judges a subset by logistic regression's weighted log-loss in a cross-validation of `rows`, with the same folds for
 * every subset, plus a cost for its size. There is no judge where the rows are too few to learn two classes from some
 * and test on others.
 */
export function subsetJudge(candidates: Candidates, rows: number[], random: Random): LossOfSubset | undefined {
  const { classCount, columnsOfFeature, inputs } = candidates;
  const trials = trialsOf(candidates, rows, random);
  if (trials.length === 0) return undefined;

  const known = new Map<string, number>();
  let best: Fitted = { columns: [], coefficients: trials.map(() => new Float64Array()), loss: Infinity };
  let workSincePause = 0;

  return function* (features) {
    const key = features.join();
    const knownLoss = known.get(key);
    if (knownLoss !== undefined) return knownLoss;

    const columns = [...features.flatMap((feature) => columnsOfFeature[feature]), inputs.columnCount];
    const fitted = fitFrom(best, columns, trials, classCount);
    fitted.loss += COST_PER_FEATURE * features.length;
    known.set(key, fitted.loss);
    if (fitted.loss < best.loss) best = fitted;

    workSincePause += trials.length * rows.length * columns.length * classCount;
    if (workSincePause >= WORK_BETWEEN_PAUSES) {
      workSincePause = 0;
      yield;
    }
    return fitted.loss;
  };
}

function trialsOf(candidates: Candidates, rows: number[], random: Random): Trial[] {
  const { classOfRow } = candidates;
  return innerFolds(candidates, rows, JUDGING_FOLDS, random).flatMap(({ training, heldOut }) => {
    const seen = new Set(training.map((row) => classOfRow[row]));
    // No subset can predict a class that it never saw, and the loss of such rows would drown the others'.
    const predictable = heldOut.filter((row) => seen.has(classOfRow[row]));
    if (seen.size < 2 || predictable.length === 0) return [];
    return {
      solver: new LogisticSolver(takeRows(candidates, training), JUDGING_RIDGE),
      heldOut: new LogLoss(takeRows(candidates, predictable)),
    };
  });
}

/** A search stays near its best subset, so a fit that starts from that one's coefficients needs few steps. */
function fitFrom(known: Fitted, columns: number[], trials: Trial[], classCount: number): Fitted {
  const knownPosition = new Map(known.columns.map((column, position) => [column, position]));
  const positions = columns.map((column) => knownPosition.get(column) ?? -1);
  const start = new Float64Array((classCount - 1) * columns.length);
  let loss = 0;
  const coefficients = trials.map(({ solver, heldOut }, trial) => {
    for (let k = 0; k < classCount - 1; k++) {
      positions.forEach((position, j) => {
        if (position >= 0)
          start[k * columns.length + j] = known.coefficients[trial][k * known.columns.length + position];
      });
    }
    const fitted = solver.fit(columns, start, () => NEGLIGIBLE_GAIN);
    loss += heldOut.at(takeColumns(heldOut.columns, columns), fitted);
    return fitted;
  });
  return { columns, coefficients, loss };
}
