import { expect, it } from '@jest/globals';
import { loadLanguage } from './language.js';

it.each([
  ['en-GB', 'the', ['What’s a panda', 'how pandas eat'], ['whole show']],
  ['nl', 'het', ['Hoeveel weegt een panda'], ['water hoed']],
  ['de_AT', 'der', ['WOFÜR ist das'], ['wasser wien']],
  [
    'tr',
    'için',
    ['NASIL yapılır', 'NİÇİN', 'kac yasinda', 'panda ayı mıdır', "Ankara'da mı"],
    ['mısır nehir', 'mi band'],
  ],
  ['it', 'della', ["dov'è Roma", 'perche piove'], ['dovere chiave']],
  [
    'zh-Hans',
    '的',
    ['天为什么是蓝的', '门票多少钱', '可以托运吗', '有几个区', '有没有票'],
    ['很多少年', '哪吒电影', '几何学'],
  ],
])('knows the stop words and questions of %s', async (tag, stopWord, questions, others) => {
  const { stopWords, hasQuestionWord, wordsOf } = await loadLanguage(tag);
  expect(stopWords.has(stopWord)).toBe(true);
  expect([...questions, ...others].filter((text) => hasQuestionWord(wordsOf(text)))).toEqual(questions);
});

it.each([
  ['en', 'why are small dogs eating 20345 zorblats', 2, 2, 1],
  ['de', 'der kleine hund frisst das fleisch', 1, 2, 1],
  ['de', 'hauptstadt von frankreich', 0, 2, 0],
  ['de', 'schnellstes tier der welt', 0, 2, 1],
  ['de', 'wo kann ich günstige flüge kaufen', 2, 1, 1],
  ['nl', 'wat is de hoofdstad van een groot land 20345', 1, 2, 1],
])('tags %s: %s, in any case', async (language, text, verbs, nouns, adjectives) => {
  const { tag } = await loadLanguage(language);
  expect(tag(text)).toEqual({ verbs, nouns, adjectives });
  expect(tag(text.toUpperCase())).toEqual({ verbs, nouns, adjectives });
  expect(tag('?')).toEqual({ verbs: 0, nouns: 0, adjectives: 0 });
  expect(() => tag('__proto__ constructor')).not.toThrow();
});

it.each([null, 'xx', 'x-private'])('only segments words for %s', async (tag) => {
  const language = await loadLanguage(tag);
  expect(language).toMatchObject({ stopWords: null, hasQuestionWord: null, tag: null });
  expect(language.wordsOf('Red pandas!')).toEqual(['red', 'pandas']);
});

it('finds each stop-word list by its usual tag', async () => {
  for (const tag of ['fr', 'no', 'pa', 'tl', 'pt-BR']) expect((await loadLanguage(tag)).stopWords).not.toBeNull();
});

it('shares a language between regions, unless their lists differ', async () => {
  expect(await loadLanguage('it-CH')).toBe(await loadLanguage('it'));
  expect((await loadLanguage('pt-BR')).key).not.toBe((await loadLanguage('pt')).key);
});
