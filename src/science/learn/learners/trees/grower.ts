import type { Random } from '../../../stats/random.js';
import type { Inputs, TrainingSet } from '../learner.js';
import type { Criterion } from './criteria.js';
import { type Cut, CutFinder } from './cut-finder.js';
import { NodeSampler } from './node-sampler.js';
import { type Node, soleClass, type Split, type WeighedRows } from './node.js';

const { max } = Math;

/** A sample is at least this many times the least leaf, which would otherwise rule out most of its cuts. */
const LEAVES_PER_SAMPLE = 20;

export interface Growth {
  criterion: Criterion;
  minLeafRows: number;
  maxDepth: number;
  /** How many columns are drawn at each node. More are drawn until one of them can be cut. */
  columnsPerSplit: number;
  /**
   * A node with more rows is cut by a sample of this many, or by all if the sample gives no cut. A tree's time then grows
   * with its rows, and hardly with the depth that more rows bring.
   */
  rowsPerSplit: number;
  /** Whether a sample chooses only the column, and all of the node's rows then place and judge the cut. */
  confirmsCuts?: true;
}

/** Grows any number of trees on one training set, each under its own weights. */
export class Grower {
  private readonly finder: CutFinder;
  private readonly sampler: NodeSampler;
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
    this.sampler = new NodeSampler(training, max(growth.rowsPerSplit, LEAVES_PER_SAMPLE * growth.minLeafRows), random);
    this.columns = new Int32Array(columnCount).map((_, column) => column);
    this.rows = new Int32Array(rowCount);
    this.rowsAbove = new Int32Array(rowCount);
  }

  /** A row that weighs 0 is left out. */
  grow(weights: Float64Array): Node {
    let rowCount = 0;
    for (let row = 0; row < weights.length; row++) if (weights[row] > 0) this.rows[rowCount++] = row;

    const all = { rows: this.rows, weights };
    const root = this.leaf(0, rowCount, 0, weights);
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const cut = this.cutBySample(node, all) ?? this.chooseCut(node, all);
      if (!cut) continue;
      node.split = this.divide(node, cut, weights);
      pending.push(node.split.above, node.split.below);
    }
    return root;
  }

  private cutBySample(node: Node, all: WeighedRows): Cut | null {
    if (node.end - node.start <= this.sampler.size) return null;
    const rough = this.chooseCut(this.sampler.sample(node, all), this.sampler);
    if (!rough || !this.growth.confirmsCuts) return rough;
    const exact = this.finder.bestCut(rough.column, node, all);
    return exact && this.growth.criterion.choose([exact]);
  }

  /** The columns come in a random order, so that none is favoured in a tie. */
  private chooseCut(node: Node, rows: WeighedRows): Cut | null {
    const { columns, growth } = this;
    const { start, end, depth, totals } = node;
    if (depth >= growth.maxDepth || end - start < 2 * growth.minLeafRows || soleClass(totals) >= 0) return null;
    const cuts: Cut[] = [];
    for (let drawn = 0; drawn < columns.length && (drawn < growth.columnsPerSplit || cuts.length === 0); drawn++) {
      const at = drawn + this.random.int(columns.length - drawn);
      const column = columns[at];
      columns[at] = columns[drawn];
      columns[drawn] = column;
      const cut = this.finder.bestCut(column, node, rows);
      if (cut) cuts.push(cut);
    }
    return cuts.length > 0 ? growth.criterion.choose(cuts) : null;
  }

  /** Each side's rows stay in ascending order, which is kind to the processor's cache. */
  private divide({ start, end, depth }: Node, cut: Cut, weights: Float64Array): Split {
    const { rows, rowsAbove } = this;
    const { columnCount, values } = this.training.inputs;
    const { column } = cut;
    const threshold = thresholdOf(cut, this.training.inputs);
    const ranks = this.finder.ranks.values;
    const lastRankBelow = ranks[cut.lastRowBelow * columnCount + column];
    const firstRankAbove = ranks[cut.firstRowAbove * columnCount + column];
    let middle = start;
    let countAbove = 0;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      const at = row * columnCount + column;
      // The ranks are in the cache already. They settle every row but those that a sample skipped.
      if (ranks[at] <= lastRankBelow || (ranks[at] < firstRankAbove && values[at] <= threshold)) rows[middle++] = row;
      else rowsAbove[countAbove++] = row;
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

/** Midway between the two sides, unless that rounds to the upper one. Never −0, which JSON does not keep. */
function thresholdOf({ column, lastRowBelow, firstRowAbove }: Cut, { columnCount, values }: Inputs): number {
  const low = values[lastRowBelow * columnCount + column];
  const high = values[firstRowAbove * columnCount + column];
  const middle = low / 2 + high / 2;
  return (middle < high ? middle : low) + 0;
}
