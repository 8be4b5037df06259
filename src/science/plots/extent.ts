import type { Aoi } from '../gaze/aoi.js';

const STEP_PX = 50;
/** No position up to this is wild. */
const SCREEN_PX = 1920;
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

/** From the ninth decile out to the first gap as wide as all before it, which scrolling does not leave. */
function reach(positions: number[]): number {
  const values = Float64Array.from(positions.filter((value) => value > 0 && value < Infinity)).sort();
  if (values.length === 0) return 0;
  let last = Math.floor(0.9 * (values.length - 1));
  while (values[last + 1] <= Math.max(SCREEN_PX, 2 * values[last])) last++;
  return values[last];
}

function withMargin(edge: number): number | null {
  return edge > 0 ? Math.ceil(edge / STEP_PX + 0.5) * STEP_PX : null;
}
