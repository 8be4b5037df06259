import type { BrowserEvent } from '../streams.js';
import type { Browsing } from './browsing.js';
import { searchPageOf } from './engines.js';
import { eventsInSpan } from './span.js';
import { sameWords } from './words.js';

export interface Query {
  timeMs: number;
  text: string;
  words: string[];
}

/**
 * A recording's `query` events, or where it has none, the queries in the addresses of its page views. One with the
 * same words as the one before is not counted again.
 */
export function queriesOf(browsing: Browsing): Query[] {
  const events = eventsInSpan(browsing);
  const source = events.some(({ type }) => type === 'query') ? 'query' : 'pageview';
  const inAddress = ({ url }: BrowserEvent): string | null | undefined =>
    url && searchPageOf(url, browsing.engines)?.query;

  const queries: Query[] = [];
  for (const event of events) {
    if (event.type !== source) continue;
    const text = (source === 'query' && event.query?.trim()) || inAddress(event);
    const previous = queries.at(-1);
    if (!text || text === previous?.text) continue;
    const words = browsing.language.wordsOf(text);
    if (!previous || !sameWords(words, previous.words)) queries.push({ timeMs: event.timeMs, text, words });
  }
  return queries;
}
