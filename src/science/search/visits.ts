import type { Browsing } from './browsing.js';
import { type SearchPage, searchPageOf } from './engines.js';
import { eventsInSpan, spanOf } from './span.js';

export interface Visit {
  fromMs: number;
  toMs: number;
  /** Without its fragment. Empty where the page view has none. */
  address: string;
  searchPage: SearchPage | null;
}

/** A visit lasts from its page view until the next, or the recording's end. */
export function* visitsOf(browsing: Browsing): Generator<Visit> {
  const views = eventsInSpan(browsing).filter(({ type }) => type === 'pageview');
  const { endMs } = spanOf(browsing);
  for (const [i, { timeMs, url }] of views.entries()) {
    yield {
      fromMs: timeMs,
      toMs: views[i + 1]?.timeMs ?? endMs,
      address: url?.split('#', 1)[0] ?? '',
      searchPage: url ? searchPageOf(url, browsing.engines) : null,
    };
  }
}
