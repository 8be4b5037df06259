import type { BrowserEvent } from '../streams.js';

/** An engine that is not built in: its host, and the parameter of its addresses that holds the query. */
export interface SearchEngine {
  host: string;
  parameter: string;
}

export interface PartsOfSpeech {
  verbs: number;
  nouns: number;
  adjectives: number;
}

/** What is known of a study's language. Each list and the tagger is null where there is none. */
export interface Language {
  /** Changes with whatever would change a feature, such as a tagger being installed. */
  key: string;
  /** The lower-cased word-like segments of a text. */
  wordsOf(text: string): string[];
  stopWords: ReadonlySet<string> | null;
  hasQuestionWord: ((words: string[]) => boolean) | null;
  tag: ((text: string) => PartsOfSpeech) | null;
}

/** One recording's browser events, with all that is needed to read them. */
export interface Browsing {
  /** Sorted by time, stably. */
  events: readonly BrowserEvent[];
  /** The recording's own, where they are known. */
  startMs: number | null;
  endMs: number | null;
  prompt: string | null;
  language: Language;
  engines: readonly SearchEngine[];
}
