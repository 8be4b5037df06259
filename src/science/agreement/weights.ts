import { dot } from '../stats/arithmetic.js';
import { sum } from '../stats/descriptive.js';

/** How far apart two values are. The means take time in step with the number of values, and not with its square. */
export interface Weights {
  distance(a: number, b: number): number;
  /** For each value, its mean distance to one drawn by `shares`. */
  meanDistances(shares: Float64Array): Float64Array;
  meanSquaredDistances(shares: Float64Array): Float64Array;
}

const shareOfOthers = (shares: Float64Array): Float64Array => shares.map((share) => 1 - share);

export const UNWEIGHTED: Weights = {
  distance: (a, b) => (a === b ? 0 : 1),
  meanDistances: shareOfOthers,
  meanSquaredDistances: shareOfOthers,
};

/** `positions` ascend. */
export function linearWeights(positions: Float64Array): Weights {
  return {
    distance: (a, b) => Math.abs(positions[a] - positions[b]),
    meanDistances(shares) {
      const mean = dot(shares, positions);
      let shareBelow = 0;
      let sumBelow = 0;
      return positions.map((position, value) => {
        shareBelow += shares[value];
        sumBelow += shares[value] * position;
        return mean - position + 2 * (position * shareBelow - sumBelow);
      });
    },
    meanSquaredDistances: (shares) => meanSquares(positions, shares),
  };
}

export function quadraticWeights(positions: Float64Array): Weights {
  return {
    distance: (a, b) => (positions[a] - positions[b]) ** 2,
    meanDistances: (shares) => meanSquares(positions, shares),
    meanSquaredDistances(shares) {
      const offsets = fromMean(positions, shares);
      const second = sum(offsets.map((x, value) => shares[value] * x * x));
      const third = sum(offsets.map((x, value) => shares[value] * x * x * x));
      const fourth = sum(offsets.map((x, value) => shares[value] * x * x * x * x));
      return offsets.map((x) => x * x * x * x + 6 * x * x * second - 4 * x * third + fourth);
    },
  };
}

function meanSquares(positions: Float64Array, shares: Float64Array): Float64Array {
  const squares = fromMean(positions, shares).map((offset) => offset * offset);
  const variance = dot(shares, squares);
  return squares.map((square) => square + variance);
}

function fromMean(positions: Float64Array, shares: Float64Array): Float64Array {
  const mean = dot(shares, positions);
  return positions.map((position) => position - mean);
}
