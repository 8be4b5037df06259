import type { BrowserEvent } from '../streams.js';
import type { Browsing } from './browsing.js';

type Timed = Pick<Browsing, 'events' | 'startMs' | 'endMs'>;

/** A recording runs from its start to its end where they are known, else from its first event to its last. */
export function spanOf({ events, startMs, endMs }: Timed): { startMs: number; endMs: number } {
  const fromMs = startMs ?? Math.min(events[0]?.timeMs ?? endMs ?? 0, endMs ?? Infinity);
  return { startMs: fromMs, endMs: Math.max(fromMs, endMs ?? events.at(-1)?.timeMs ?? fromMs) };
}

/** The events from the recording's start to its end, both included. */
export function eventsInSpan(browsing: Timed): readonly BrowserEvent[] {
  const { events } = browsing;
  const { startMs, endMs } = spanOf(browsing);
  const first = events.findIndex(({ timeMs }) => timeMs >= startMs);
  const last = events.findLastIndex(({ timeMs }) => timeMs <= endMs);
  if (first < 0) return [];
  return first === 0 && last === events.length - 1 ? events : events.slice(first, last + 1);
}
