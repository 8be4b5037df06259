import type { Browsing } from '../search/browsing.js';
import { eventsInSpan, spanOf } from '../search/span.js';

export interface MousePosition {
  stimulus: string;
  x: number;
  y: number;
  timeMs: number;
  durationMs: number;
  /** Whether the mouse moved here from the position before, on the same view of the page. */
  continues: boolean;
}

/** Each lasts until the next, but not past a page view, a change of stimulus or the recording's end. */
export function mousePositionsOf(browsing: Browsing): MousePosition[] {
  const positions: MousePosition[] = [];
  let current: MousePosition | undefined;
  for (const { type, stimulus, x, y, timeMs } of eventsInSpan(browsing)) {
    if (current) current.durationMs = timeMs - current.timeMs;
    if (type === 'pageview' || type === 'end' || stimulus !== current?.stimulus) current = undefined;
    if (type !== 'mousemove' || x === null || y === null) continue;
    current = { stimulus, x, y, timeMs, durationMs: 0, continues: current !== undefined };
    positions.push(current);
  }
  if (current) current.durationMs = spanOf(browsing).endMs - current.timeMs;
  return positions;
}
