import { timedFixations } from './path-times.js';
import type { GazePath } from './scene.js';

export interface Bar {
  aoi: string | null;
  fromMs: number;
  toMs: number;
}

/** In order. A fixation that overlaps the next ends there, and those in one AOI that touch make one bar. */
export function barsOf(path: GazePath): Bar[] {
  const bars: Bar[] = [];
  timedFixations(path).forEach(({ fixation, fromMs, toMs }, i, all) => {
    append(bars, { aoi: fixation.aoi, fromMs, toMs: Math.min(toMs, all[i + 1]?.fromMs ?? Infinity) });
  });
  return bars;
}

/** Each slot takes the AOI at its middle, which on average keeps every AOI's share of the time. */
export function sampledBars(bars: Bar[], slotMs: number): Bar[] {
  const sampled: Bar[] = [];
  const snap = (timeMs: number): number => Math.round(timeMs / slotMs) * slotMs;
  for (const { aoi, fromMs, toMs } of bars) append(sampled, { aoi, fromMs: snap(fromMs), toMs: snap(toMs) });
  return sampled;
}

/** Joins neighbours in one AOI over a short gap, which in a small row would only be a stripe. */
export function asVisits(bars: Bar[], maxGapMs: number): Bar[] {
  const visits: Bar[] = [];
  for (const bar of bars) append(visits, { ...bar }, maxGapMs);
  return visits;
}

function append(bars: Bar[], bar: Bar, maxGapMs = 0): void {
  if (!(bar.toMs > bar.fromMs)) return;
  const last = bars.at(-1);
  if (last?.aoi === bar.aoi && bar.fromMs - last.toMs <= maxGapMs) last.toMs = bar.toMs;
  else bars.push(bar);
}
