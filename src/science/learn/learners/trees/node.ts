export interface WeighedRows {
  /** Distinct rows of a training set, of which each node has a stretch. */
  rows: Int32Array;
  /** By row of the training set. */
  weights: Float64Array;
}

/** A node of a tree that is being fitted. */
export interface Node {
  start: number;
  end: number;
  depth: number;
  /** What its rows weigh, by class. */
  totals: number[];
  split: Split | null;
}

/** A value at the threshold goes below. */
export interface Split {
  column: number;
  threshold: number;
  below: Node;
  above: Node;
}

/** Each parent comes before its children. */
export function nodesUnder(root: Node): Node[] {
  const nodes = [root];
  for (const { split } of nodes) if (split) nodes.push(split.below, split.above);
  return nodes;
}

/** The only class that has any weight, or −1 where there are several. */
export function soleClass(totals: number[]): number {
  let sole = -1;
  for (let k = 0; k < totals.length; k++) {
    if (totals[k] === 0) continue;
    if (sole >= 0) return -1;
    sole = k;
  }
  return sole;
}
