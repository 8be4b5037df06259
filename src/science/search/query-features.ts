import { mean, sampleSd } from '../stats/descriptive.js';
import type { Values } from '../values.js';
import type { Browsing } from './browsing.js';
import { type Query, queriesOf } from './queries.js';
import { distanceFrom, jaccardDistance } from './words.js';

const meanOfKnown = (values: (number | null)[]): number | null => mean(values.filter((value) => value !== null));

export function queryFeatures(browsing: Browsing): Values {
  const queries = queriesOf(browsing);
  const lengths = queries.map(({ words }) => words.length);
  const changes = lengths.slice(1).map((length, i) => length - lengths[i]);
  return {
    queryCount: queries.length,
    queryLengthMean: mean(lengths),
    queryLengthSd: sampleSd(lengths),
    queryDistanceMean: meanOfKnown(queries.slice(1).map(({ words }, i) => jaccardDistance(queries[i].words, words))),
    queriesLengthened: changes.filter((change) => change > 0).length,
    queriesShortened: changes.filter((change) => change < 0).length,
    taskDistanceMean: taskDistanceMean(queries, browsing),
    ...wordingFeatures(queries, browsing),
  };
}

function taskDistanceMean(queries: Query[], { prompt, language }: Browsing): number | null {
  const promptWords = language.wordsOf(prompt ?? '');
  if (promptWords.length === 0) return null;
  const fromPrompt = distanceFrom(promptWords);
  return meanOfKnown(queries.map(({ words }) => fromPrompt(words)));
}

function wordingFeatures(queries: Query[], { language: { hasQuestionWord, stopWords, tag } }: Browsing): Values {
  const parts = tag ? queries.map(({ text }) => tag(text)) : [];
  return {
    questionWord: hasQuestionWord && Number(queries.some(({ words }) => hasQuestionWord(words))),
    stopWordsMean: stopWords && mean(queries.map(({ words }) => words.filter((word) => stopWords.has(word)).length)),
    verbsMean: mean(parts.map(({ verbs }) => verbs)),
    nounsMean: mean(parts.map(({ nouns }) => nouns)),
    adjectivesMean: mean(parts.map(({ adjectives }) => adjectives)),
  };
}
