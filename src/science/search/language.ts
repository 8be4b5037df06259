import type { Language } from './browsing.js';
import { wordSplitter } from './words.js';

export function loadLanguage(tag: string | null): Promise<Language> {
  const wordsOf = wordSplitter(tag ?? 'en');
  return Promise.resolve({ key: tag ?? 'und', wordsOf, stopWords: null, hasQuestionWord: null, tag: null });
}
