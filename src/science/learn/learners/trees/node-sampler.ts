import { sum } from '../../../stats/descriptive.js';
import type { Random } from '../../../stats/random.js';
import type { TrainingSet } from '../learner.js';
import type { Node, WeighedRows } from './node.js';

/** Draws a sample of a large node's rows, by weight: one from each of `size` equal stretches of its weight. */
export class NodeSampler implements WeighedRows {
  readonly rows: Int32Array;
  readonly weights: Float64Array;

  constructor(
    private readonly training: TrainingSet,
    readonly size: number,
    private readonly random: Random,
  ) {
    this.rows = new Int32Array(training.inputs.rowCount);
    this.weights = new Float64Array(training.inputs.rowCount);
  }

  /** The result is a node over this sampler's own rows and weights, and lasts until the next call. */
  sample({ start, end, depth, totals }: Node, { rows, weights }: WeighedRows): Node {
    const stretch = sum(totals) / this.size;
    const sample: Node = { start: 0, end: 0, depth, totals: totals.map(() => 0), split: null };
    let drawn = 0;
    let nextDraw = this.random.next() * stretch;
    let weightPassed = 0;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      weightPassed += weights[row];
      if (nextDraw >= weightPassed) continue;
      let times = 0;
      for (; nextDraw < weightPassed; times++) nextDraw = (++drawn + this.random.next()) * stretch;
      this.rows[sample.end++] = row;
      this.weights[row] = times;
      sample.totals[this.training.classOfRow[row]] += times;
    }
    return sample;
  }
}
