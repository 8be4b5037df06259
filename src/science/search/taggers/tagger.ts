import type { PartsOfSpeech } from '../browsing.js';

export interface Tagger {
  name: string;
  /** Takes lower-cased words, so that a query's capitals change nothing. */
  tag(words: string[]): PartsOfSpeech;
}

export function countParts<Tag>(
  tags: readonly Tag[],
  partOf: (tag: Tag) => keyof PartsOfSpeech | undefined,
): PartsOfSpeech {
  const counts = { verbs: 0, nouns: 0, adjectives: 0 };
  for (const part of tags.map(partOf)) if (part) counts[part]++;
  return counts;
}

/** A lexicon holds few numbers, and a tagger would take the rest for nouns. */
export function withPlainNumber(word: string): string {
  return /^[\p{N}.,]+$/u.test(word) ? '2' : word;
}
