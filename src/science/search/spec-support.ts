import type { BrowserEvent, EventType } from '../streams.js';
import type { Browsing } from './browsing.js';
import { wordSplitter } from './words.js';

const NO_LISTS = { key: 'none', wordsOf: wordSplitter('en'), stopWords: null, hasQuestionWord: null, tag: null };

export function at(timeMs: number, type: EventType, given: Partial<BrowserEvent> = {}): BrowserEvent {
  return { timeMs, type, x: null, y: null, url: null, query: null, key: null, aoi: null, stimulus: 'task', ...given };
}

export const view = (timeMs: number, url: string | null): BrowserEvent => at(timeMs, 'pageview', { url });
export const query = (timeMs: number, text: string): BrowserEvent => at(timeMs, 'query', { query: text });
export const move = (timeMs: number, x: number, y: number): BrowserEvent => at(timeMs, 'mousemove', { x, y });

export function browsing(events: BrowserEvent[], given: Partial<Browsing> = {}): Browsing {
  return { events, startMs: null, endMs: null, prompt: null, language: NO_LISTS, engines: [], ...given };
}
