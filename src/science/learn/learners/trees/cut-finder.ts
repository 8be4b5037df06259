import type { TrainingSet } from '../learner.js';
import type { Node, WeighedRows } from './node.js';
import { RankSorter } from './rank-sorter.js';
import { type Ranks, ranksOf } from './ranks.js';
import { xLogX } from './x-log-x.js';

const { NEGATIVE_INFINITY } = Number;

/** What lies above a cut is found by subtraction, so a smaller share of the node's weight may be rounding error. */
const LEAST_SHARE_ABOVE = 1e-8;

export type Impurity = 'gini' | 'entropy';

/** The best place to divide a node's rows by one column. */
export interface Cut {
  column: number;
  lastRowBelow: number;
  firstRowAbove: number;
  /** The fall in impurity, times the node's weight. Entropy is in nats. */
  gain: number;
  shareBelow: number;
  /** How many cuts it was the best of. */
  candidates: number;
}

/** Ranks a training set once, and then finds the best cut of any of its rows in time linear in those rows. */
export class CutFinder {
  readonly ranks: Ranks;
  private readonly classOfRow: Int32Array;
  private readonly sorter: RankSorter;
  private readonly totalsBelow: Float64Array;
  private readonly termsBelow: Float64Array;
  private readonly termsAbove: Float64Array;
  private readonly isGini: boolean;

  constructor(
    { inputs, classCount, classOfRow }: TrainingSet,
    impurity: Impurity,
    private readonly minLeafRows: number,
  ) {
    this.classOfRow = classOfRow;
    this.ranks = ranksOf(inputs);
    this.sorter = new RankSorter(this.ranks);
    this.totalsBelow = new Float64Array(classCount);
    this.termsBelow = new Float64Array(classCount);
    this.termsAbove = new Float64Array(classCount);
    this.isGini = impurity === 'gini';
  }

  /**
   * Null where no cut between two different values leaves enough rows on each side. Both impurities come from a sum of
   * one term for each class, so moving a row across the cut changes one term a side, however many classes there are.
   */
  bestCut(column: number, { start, end, totals }: Node, { rows, weights }: WeighedRows): Cut | null {
    const { classOfRow, totalsBelow, termsBelow, termsAbove, isGini, minLeafRows } = this;
    const { sortedRows, sortedRanks } = this.sorter;
    this.sorter.sort(column, rows, start, end);
    const mostRowsBelow = end - start - minLeafRows;
    if (sortedRanks[minLeafRows - 1] === sortedRanks[mostRowsBelow]) return null;

    let weight = 0;
    let sumAbove = 0;
    for (let k = 0; k < totals.length; k++) {
      weight += totals[k];
      sumAbove += termsAbove[k] = term(totals[k], isGini);
      totalsBelow[k] = termsBelow[k] = 0;
    }
    const uncutPurity = purity(sumAbove, weight, isGini);
    const mostWeightBelow = weight * (1 - LEAST_SHARE_ABOVE);

    let weightBelow = 0;
    let sumBelow = 0;
    let candidates = 0;
    let bestPurity = NEGATIVE_INFINITY;
    let bestRowsBelow = 0;
    let bestWeightBelow = 0;
    for (let rowsBelow = 1; rowsBelow <= mostRowsBelow; rowsBelow++) {
      const row = sortedRows[rowsBelow - 1];
      const k = classOfRow[row];
      weightBelow += weights[row];
      if (weightBelow > mostWeightBelow) break;
      const totalBelow = (totalsBelow[k] += weights[row]);
      const termBelow = term(totalBelow, isGini);
      const termAbove = term(totals[k] - totalBelow, isGini);
      sumBelow += termBelow - termsBelow[k];
      sumAbove += termAbove - termsAbove[k];
      termsBelow[k] = termBelow;
      termsAbove[k] = termAbove;
      if (rowsBelow < minLeafRows || sortedRanks[rowsBelow - 1] === sortedRanks[rowsBelow]) continue;

      candidates++;
      const cutPurity = purity(sumBelow, weightBelow, isGini) + purity(sumAbove, weight - weightBelow, isGini);
      if (cutPurity > bestPurity) {
        bestPurity = cutPurity;
        bestRowsBelow = rowsBelow;
        bestWeightBelow = weightBelow;
      }
    }
    if (candidates === 0) return null;
    return {
      column,
      lastRowBelow: sortedRows[bestRowsBelow - 1],
      firstRowAbove: sortedRows[bestRowsBelow],
      gain: bestPurity - uncutPurity,
      shareBelow: bestWeightBelow / weight,
      candidates,
    };
  }
}

function term(classWeight: number, isGini: boolean): number {
  return isGini ? classWeight * classWeight : xLogX(classWeight);
}

/** Minus the impurity times the weight, apart from a part that no cut changes. */
function purity(sumOfTerms: number, weight: number, isGini: boolean): number {
  return isGini ? sumOfTerms / weight : sumOfTerms - xLogX(weight);
}
