import type { BrowserEvent } from '../streams.js';
import { Tally } from './tally.js';

const MINUTE_MS = 60_000;

/** The mean pace of bursts: 2 or more keys with no other event between, lasting over 0 ms. */
export function typingPerMin(events: readonly BrowserEvent[]): number | null {
  const pace = new Tally();
  let first = 0;
  for (let i = 0; i < events.length; i++) {
    if (events[i].type !== 'key') first = i + 1;
    else if (events[i + 1]?.type !== 'key' && events[i].timeMs > events[first].timeMs) {
      pace.add(((i - first) * MINUTE_MS) / (events[i].timeMs - events[first].timeMs));
    }
  }
  return pace.mean;
}
