import type { Aoi } from '../gaze/aoi.js';

const STEP_PX = 50;
const EMPTY = { width: 800, height: 600 };

/** A size for a stimulus that has none: it holds every AOI, and every fixation but the wild ones. */
export function extentOf(
  fixations: readonly { x: number; y: number }[],
  aois: readonly Aoi[] = [],
): { width: number; height: number } {
  const right = aois.reduce((edge, aoi) => Math.max(edge, aoi.x + aoi.width), reach(fixations.map(({ x }) => x)));
  const bottom = aois.reduce((edge, aoi) => Math.max(edge, aoi.y + aoi.height), reach(fixations.map(({ y }) => y)));
  return { width: withMargin(right) ?? EMPTY.width, height: withMargin(bottom) ?? EMPTY.height };
}

/** The largest value within three times the ninth decile. Gaze thins out down a page, so Tukey's fence cuts too soon. */
function reach(positions: number[]): number {
  const values = Float64Array.from(positions.filter((value) => value > 0 && value < Infinity)).sort();
  if (values.length === 0) return 0;
  // Not interpolated, or among a few points a wild one would move its own fence.
  const fence = 3 * Math.max(STEP_PX, values[Math.floor(0.9 * (values.length - 1))]);
  return values.findLast((value) => value <= fence) ?? 0;
}

function withMargin(edge: number): number | null {
  return edge > 0 ? Math.ceil(edge / STEP_PX + 0.5) * STEP_PX : null;
}
