import { indexOfLargest, sum } from '../../../stats/descriptive.js';
import { type Node, nodesUnder } from './node.js';

const { min, sqrt } = Math;

const CONFIDENCE = 0.25;
/** The normal deviate that is exceeded with that probability. */
const Z = 0.6744897501960817;
/** C4.5 prefers a leaf that is worse by no more than this many errors. */
const ALLOWANCE = 0.1;

/** C4.5's pruning (Quinlan, 1993), without subtree raising: from the bottom up, a leaf replaces what it does as well as. */
export function prune(root: Node): void {
  const errorsUnder = new Map<Node, number>();
  for (const node of nodesUnder(root).reverse()) {
    const { totals, split } = node;
    const weight = sum(totals);
    const asLeaf = pessimisticErrors(weight - totals[indexOfLargest(totals)], weight);
    const asSplit = split ? errorsUnder.get(split.below)! + errorsUnder.get(split.above)! : Infinity;
    if (asLeaf <= asSplit + ALLOWANCE) node.split = null;
    errorsUnder.set(node, node.split ? asSplit : asLeaf);
  }
}

/** The upper confidence limit of a binomial count: exact for no errors, and Wilson's, corrected for continuity, from 1. */
export function pessimisticErrors(errors: number, weight: number): number {
  if (errors < 1) {
    return (1 - errors) * weight * (1 - CONFIDENCE ** (1 / weight)) + errors * pessimisticErrors(1, weight);
  }
  const corrected = min(errors + 0.5, weight);
  const margin = Z * sqrt(corrected * (1 - corrected / weight) + (Z * Z) / 4);
  return (weight * (corrected + (Z * Z) / 2 + margin)) / (weight + Z * Z);
}
