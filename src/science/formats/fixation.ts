import type { Fixation } from '../streams.js';

export interface ReportedFixation {
  x: number | null;
  y: number | null;
  startMs: number | null;
  endMs: number | null;
  durationMs: number | null;
  stimulus: string;
}

/**
 * Null where the tracker botched it: no position, or no duration above 0. A reported duration is preferred to
 * end − start, since trackers differ on whether the last sample counts.
 */
export function toFixation(reported: ReportedFixation): Fixation | null {
  const { x, y, startMs, endMs, stimulus } = reported;
  const durationMs = reported.durationMs ?? (startMs === null || endMs === null ? null : endMs - startMs);
  if (!isFiniteNumber(x) || !isFiniteNumber(y) || !isFiniteNumber(durationMs) || durationMs <= 0) return null;
  return {
    x,
    y,
    startMs: startMs ?? (endMs === null ? null : endMs - durationMs),
    endMs: endMs ?? (startMs === null ? null : startMs + durationMs),
    durationMs,
    stimulus,
  };
}

function isFiniteNumber(value: number | null): value is number {
  return Number.isFinite(value);
}
