import type { Random } from '../../../stats/random.js';
import type { TrainingSet } from '../learner.js';
import type { Criterion } from './criteria.js';
import { type Cut, CutFinder } from './cut-finder.js';
import { type Node, soleClass, type Split } from './node.js';

export interface Growth {
  criterion: Criterion;
  minLeafRows: number;
  maxDepth: number;
  /** How many columns are drawn at each node. More are drawn until one of them can be cut. */
  columnsPerSplit: number;
}

/** Grows any number of trees on one training set, each under its own weights. */
export class Grower {
  private readonly finder: CutFinder;
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  private readonly rowsAbove: Int32Array;

  constructor(
    private readonly training: TrainingSet,
    private readonly growth: Growth,
    private readonly random: Random,
  ) {
    const { rowCount, columnCount } = training.inputs;
    this.finder = new CutFinder(training, growth.criterion.impurity, growth.minLeafRows);
    this.columns = new Int32Array(columnCount).map((_, column) => column);
    this.rows = new Int32Array(rowCount);
    this.rowsAbove = new Int32Array(rowCount);
  }

  /** A row that weighs 0 is left out. */
  grow(weights: Float64Array): Node {
    const { minLeafRows, maxDepth } = this.growth;
    let rowCount = 0;
    for (let row = 0; row < weights.length; row++) if (weights[row] > 0) this.rows[rowCount++] = row;

    const root = this.leaf(0, rowCount, 0, weights);
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.depth >= maxDepth || node.end - node.start < 2 * minLeafRows || soleClass(node.totals) >= 0) continue;
      const cut = this.chooseCut(node, weights);
      if (!cut) continue;
      node.split = this.divide(node, cut, weights);
      pending.push(node.split.above, node.split.below);
    }
    return root;
  }

  /** The columns come in a random order, so that none is favoured in a tie. */
  private chooseCut(node: Node, weights: Float64Array): Cut | null {
    const { columns, growth } = this;
    const cuts: Cut[] = [];
    for (let drawn = 0; drawn < columns.length && (drawn < growth.columnsPerSplit || cuts.length === 0); drawn++) {
      const at = drawn + this.random.int(columns.length - drawn);
      const column = columns[at];
      columns[at] = columns[drawn];
      columns[drawn] = column;
      const cut = this.finder.bestCut(column, node, this.rows, weights);
      if (cut) cuts.push(cut);
    }
    return cuts.length > 0 ? growth.criterion.choose(cuts) : null;
  }

  /** Each side's rows stay in ascending order, which is kind to the processor's cache. */
  private divide({ start, end, depth }: Node, { column, threshold }: Cut, weights: Float64Array): Split {
    const { rows, rowsAbove } = this;
    const { placeOfRow, valueAt } = this.finder.columns[column];
    let middle = start;
    let countAbove = 0;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      const isBelow = +(valueAt[placeOfRow[row]] <= threshold);
      // Writing to both and keeping one avoids a branch that cannot be guessed.
      rows[middle] = rowsAbove[countAbove] = row;
      middle += isBelow;
      countAbove += 1 - isBelow;
    }
    for (let i = 0; i < countAbove; i++) rows[middle + i] = rowsAbove[i];
    const below = this.leaf(start, middle, depth + 1, weights);
    return { column, threshold, below, above: this.leaf(middle, end, depth + 1, weights) };
  }

  private leaf(start: number, end: number, depth: number, weights: Float64Array): Node {
    const { rows } = this;
    const { classCount, classOfRow } = this.training;
    const totals: number[] = [];
    for (let k = 0; k < classCount; k++) totals.push(0);
    for (let i = start; i < end; i++) totals[classOfRow[rows[i]]] += weights[rows[i]];
    return { start, end, depth, totals, split: null };
  }
}
