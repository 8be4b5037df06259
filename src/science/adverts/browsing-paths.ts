import { transitionsOf } from '../gaze/transitions.js';
import { mergePaths } from './merge-paths.js';
import { inPageOrder } from './page-parts.js';
import type { Visit } from './page-visit.js';
import { perUserType } from './per-user-type.js';

export interface BrowsingPaths {
  userType: number | null;
  /** In page order, and the same for every type. */
  areas: string[];
  /** A row is the area that gaze left, and a column the one that it entered. */
  counts: number[][];
  /** Each row over its sum. All null for an area that was never left for another. */
  shares: (number | null)[][];
  frequent: { from: string; to: string; share: number }[];
  /** Frequent transitions, merged. */
  paths: string[][];
}

export function browsingPaths(visits: readonly Visit[], { minShare = 0.2 } = {}): BrowsingPaths[] {
  const parts = new Map(visits.flatMap(({ dwells }) => dwells).map((part) => [part.area, part]));
  const areas = [...parts.values()].sort(inPageOrder).map(({ area }) => area);
  return perUserType(visits, (own) => {
    const scanpaths = own.flatMap((visit) => visit.scanpaths);
    const { counts, shares } = transitionsOf(scanpaths, areas);
    const moves = areas.flatMap((from, row) =>
      areas.flatMap((to, column) => {
        const share = shares[row][column];
        return share && share >= minShare ? [{ from, to, share, count: counts[row][column] }] : [];
      }),
    );
    const frequent = moves.map(({ from, to, share }) => ({ from, to, share }));
    return { areas, counts, shares, frequent, paths: mergePaths(moves) };
  });
}
