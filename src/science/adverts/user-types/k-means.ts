import { sum } from '../../stats/descriptive.js';
import type { Random } from '../../stats/random.js';
import { nearestCentre, type Points, squaredDistance, takePoints } from './points.js';

const { min } = Math;

const MAX_ROUNDS = 30;

/** No cluster is empty, so there are fewer than were asked for where the points have too few distinct places. */
export interface Clustering {
  centres: Points;
  clusterOfPoint: Int32Array;
  withinSumOfSquares: number;
}

/** The tightest result of several starts. */
export function kMeans(points: Points, k: number, starts: number, random: Random): Clustering {
  let best = settle(points, spreadCentres(points, k, random));
  for (let start = 1; k > 1 && start < starts; start++) {
    const next = settle(points, spreadCentres(points, k, random));
    if (next.withinSumOfSquares < best.withinSumOfSquares) best = next;
  }
  return best;
}

/** Lloyd's algorithm. */
export function settle(points: Points, start: Points): Clustering {
  const clusterOfPoint = new Int32Array(points.count).fill(-1);
  let centres = start;
  for (let round = 0; round < MAX_ROUNDS && reassign(points, centres, clusterOfPoint); round++) {
    centres = centresOf(points, clusterOfPoint, centres.count);
  }
  const used = [...new Set(clusterOfPoint)];
  if (used.length < centres.count) return settle(points, takePoints(centres, used));

  let withinSumOfSquares = 0;
  for (let point = 0; point < points.count; point++) {
    withinSumOfSquares += squaredDistance(points, point, centres, clusterOfPoint[point]);
  }
  return { centres, clusterOfPoint, withinSumOfSquares };
}

/** An empty cluster's is the origin. */
export function centresOf({ count, dimensions, values }: Points, clusterOfPoint: Int32Array, k: number): Points {
  const sizes = sizesOf(clusterOfPoint, k);
  const means = new Float64Array(k * dimensions);
  for (let point = 0, at = 0; point < count; point++) {
    const first = clusterOfPoint[point] * dimensions;
    const share = 1 / sizes[clusterOfPoint[point]];
    for (let i = 0; i < dimensions; i++) means[first + i] += share * values[at++];
  }
  return { count: k, dimensions, values: means };
}

export function sizesOf(clusterOfPoint: Int32Array, k: number): number[] {
  const sizes = new Array<number>(k).fill(0);
  for (let point = 0; point < clusterOfPoint.length; point++) sizes[clusterOfPoint[point]]++;
  return sizes;
}

/** Says whether any point moved. */
function reassign(points: Points, centres: Points, clusterOfPoint: Int32Array): boolean {
  let moved = false;
  for (let point = 0; point < points.count; point++) {
    const nearest = nearestCentre(points, point, centres);
    moved ||= nearest !== clusterOfPoint[point];
    clusterOfPoint[point] = nearest;
  }
  return moved;
}

/** k-means++ (Arthur and Vassilvitskii, 2007): a point's chance is its squared distance from the centres so far. */
function spreadCentres(points: Points, k: number, random: Random): Points {
  const chosen = [random.int(points.count)];
  const distances = new Float64Array(points.count).fill(Infinity);
  while (chosen.length < k) {
    const latest = chosen[chosen.length - 1];
    for (let point = 0; point < points.count; point++) {
      distances[point] = min(distances[point], squaredDistance(points, point, points, latest));
    }
    let remaining = random.next() * sum(distances);
    const next = distances.findIndex((distance) => (remaining -= distance) < 0);
    if (next < 0) break;
    chosen.push(next);
  }
  return takePoints(points, chosen);
}
