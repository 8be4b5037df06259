import { expect, it } from '@jest/globals';
import { instrumentOf, item } from './spec-support.js';
import { chooseLanguage, languagesOf, present } from './wording.js';

const quiz = instrumentOf(
  [
    item('a', 'single', {
      text: { it: 'Quale?', en: 'Which?' },
      options: [{ value: 1, text: { it: 'Uno', en: 'One' }, points: 7 }, 2],
      correct: 1,
    }),
    item('b', 'matrix', { rows: ['Shop'], options: ['x'], correct: { shop: 'x' } }),
    item('c', 'number', { max: 9, correct: 3, tolerance: 1, showIf: { item: 'b.shop', is: 'x' } }),
    item('d', 'text', { correct: 'Rome' }),
    item('e', 'text'),
  ],
  { total: { items: ['a'] } },
);

it('lists the languages of the translations', () => {
  expect([languagesOf(quiz), languagesOf(instrumentOf([item('a', 'text')]))]).toEqual([['en', 'it'], []]);
});

it.each([
  [['PT-br'], 'pt-BR'],
  [['pt-PT', 'it'], 'pt'],
  [[null, 'fr', 'it_CH'], 'it'],
  [['en'], 'en-GB'],
  [['fr', undefined], 'en-GB'],
])('chooses for someone who wants %j the language %s', (wanted, chosen) => {
  expect(chooseLanguage(['pt-BR', 'it', 'pt', 'en-GB'], ...wanted)).toBe(chosen);
});

it('shows one language, and no right answers, points or scales', () => {
  const usual = { text: 'A question', required: false };
  const options = [
    { value: 1, text: 'Uno' },
    { value: 2, text: '2' },
  ];
  expect(present(quiz, 'it', { freeText: false })).toEqual({
    language: 'it',
    items: [
      { ...usual, name: 'a', type: 'single', text: 'Quale?', options },
      {
        ...usual,
        name: 'b',
        type: 'matrix',
        rows: [{ name: 'shop', text: 'Shop' }],
        options: [{ value: 'x', text: 'x' }],
      },
      { ...usual, name: 'c', type: 'number', max: 9, showIf: { item: 'b.shop', is: ['x'] } },
      { ...usual, name: 'd', type: 'text' },
    ],
  });
});

it('shows free text with consent, and the first language when none is wanted', () => {
  const { items } = present(quiz, undefined, { freeText: true });
  expect([items[0].text, items.at(-1)?.name]).toEqual(['Which?', 'e']);
});
