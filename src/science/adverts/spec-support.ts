import type { RecordingInputs } from '../feature-set.js';
import type { Browsing } from '../search/browsing.js';
import { wordSplitter } from '../search/words.js';
import type { BrowserEvent, EventType, Fixation } from '../streams.js';
import type { Area } from './area.js';
import type { Visit } from './page-visit.js';

const LANGUAGE = { key: 'en', wordsOf: wordSplitter('en'), stopWords: null, hasQuestionWord: null, tag: null };

/** 100 px square unless told. */
export function area(name: string, x: number, y: number, given: Partial<Area> = {}): Area {
  return { name, x, y, width: 100, height: 100, ...given };
}

export function fixation(startMs: number, durationMs: number, x: number, y: number, stimulus = 'page'): Fixation {
  return { startMs, endMs: startMs + durationMs, durationMs, x, y, stimulus };
}

export function event(timeMs: number, type: EventType, given: Partial<BrowserEvent> = {}): BrowserEvent {
  return { timeMs, type, x: null, y: null, url: null, query: null, key: null, aoi: null, stimulus: 'page', ...given };
}

export function recording(
  pages: Record<string, Area[]>,
  { fixations = [], events, ...given }: Partial<Browsing> & { fixations?: Fixation[] },
): RecordingInputs {
  const browsing = events && { events, startMs: null, endMs: null, prompt: null, language: LANGUAGE, engines: [] };
  return { fixations, aoisByStimulus: new Map(Object.entries(pages)), browsing: browsing && { ...browsing, ...given } };
}

export function visit(given: Partial<Visit>): Visit {
  const whose = { participant: 'P1', recording: 'R1', userType: null, impressions: {} };
  return { ...whose, stimulus: 'page', dwells: [], scanpaths: [], clicks: null, adverts: [], ...given };
}
