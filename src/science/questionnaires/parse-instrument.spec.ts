import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { InputError } from '../input-error.js';
import { throughStorage } from '../learn/spec-support.js';
import { parseInstrument } from './parse-instrument.js';
import { instrumentOf, item, likert, parsed, refusalOf } from './spec-support.js';

const everything = {
  title: { IT: 'Titolo', 'en-gb': 'Title' },
  items: [
    item('Age Group', 'single', { options: ['child', { value: 2, text: 'adult' }], required: true }),
    item('devices', 'multiple', { options: ['phone', 'pc'], correct: 'pc', showIf: { item: 'age-group', is: '2' } }),
    item('fun', 'likert', { options: [{ it: 'No', 'en-GB': 'No' }, 2, 'Yes'] }),
    item('seen', 'matrix', { rows: ['Front Page', 'shop'], points: 3, correct: { Shop: '2', 'front page': 1 } }),
    item('constructor', 'number', { min: 0, max: 9, correct: [3], tolerance: 0.5 }),
    item('__proto__', 'text', {
      correct: 1984,
      showIf: { any: [{ item: 'seen.shop', atLeast: 2 }, { all: [{ item: 'devices', isNot: 'pc' }] }] },
    }),
  ],
  scales: { Total: { items: ['seen', 'fun', 'constructor'], reversed: 'fun', bands: { cut: 3, names: ['a', 'b'] } } },
};

describe('shorthands', () => {
  const { title, items, scales } = parseInstrument(everything);

  it('are spelled out, with names and languages in one spelling', () => {
    expect(title).toEqual({ 'en-GB': 'Title', it: 'Titolo' });
    expect(items).toMatchObject([
      { name: 'age_group', required: true, options: [{ value: 'child' }, { value: 2, text: 'adult' }] },
      { required: false, correct: ['pc'], showIf: { item: 'age_group', is: [2] } },
      { options: [{ value: 1, text: { it: 'No' } }, { value: 2 }, { value: 3, text: 'Yes' }] },
      { rows: [{ name: 'front_page', text: 'Front Page' }, { name: 'shop' }], correct: { front_page: 1, shop: 2 } },
      { name: 'constructor', correct: 3 },
      { name: '_proto_', correct: ['1984'] },
    ]);
  });

  it('make a scale the sum of all its items, and a matrix its rows', () => {
    expect(scales).toEqual([
      {
        name: 'total',
        method: 'sum',
        items: ['seen.front_page', 'seen.shop', 'fun', 'constructor'],
        reversed: ['fun'],
        minAnswered: 4,
        bands: { cut: [3], names: ['a', 'b'] },
      },
    ]);
  });

  it("number a Likert item's points from 1, unless they are numbers already", () => {
    expect(parsed('likert', { points: 2 })).toMatchObject({ options: [{ value: 1 }, { value: 2 }] });
    expect(parsed('likert', { options: [0, 1] })).toMatchObject({ options: [{ value: 0 }, { value: 1 }] });
  });
});

it('accepts a stored questionnaire unchanged', () => {
  const instrument = parseInstrument(everything);
  expect(JSON.stringify(parseInstrument(throughStorage(instrument)))).toBe(JSON.stringify(instrument));
});

it('refuses any damaged questionnaire with a message, or gives one that it accepts unchanged', () => {
  const pathsOf = (value: unknown): string[][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsOf(inner).map((path) => [key, ...path])])
      : [];
  const damage = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, NaN, -0, '2', 'constructor', [[]]));
  const property = fc.property(fc.constantFrom(...pathsOf(everything)), damage, (path, value) => {
    const input = JSON.parse(JSON.stringify(everything));
    path.slice(0, -1).reduce((inner, key) => inner[key], input)[path.at(-1)!] = value;
    let instrument;
    try {
      instrument = parseInstrument(input);
    } catch (error) {
      return error instanceof InputError;
    }
    expect(parseInstrument(throughStorage(instrument))).toEqual(instrument);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

const after = (first: object, showIf: object) => [first, likert('b', { showIf })];
const colour = item('a', 'single', { options: ['red', 'green'] });
const grid = item('a', 'matrix', { rows: ['x'], points: 3 });

it.each<[string, string, object[], object?]>([
  ['items.0.requried', 'Did you mean "required"?', [likert('a', { requried: true })]],
  ['items.0.type', 'Did you mean "likert"?', [item('a', 'lickert')]],
  ['items.0.correct', 'no key "correct"', [likert('a', { correct: 1 })]],
  ['items.0.name', 'none of . * { }', [likert('a.1')]],
  ['items.1.name', '"a_b" is given twice', [likert('A b'), likert('a-B')]],
  ['items.0.text', 'cannot be stored', [likert('a', { text: 'a\0' })]],
  ['items.0.text', 'at most 20000 characters', [likert('a', { text: 'a'.repeat(20_001) })]],
  ['items.0.text.english', 'not a language tag', [likert('a', { text: { english: 'Hi' } })]],
  [
    'items.1.text',
    '"it" is missing',
    [likert('a', { text: { en: 'a', it: 'a' } }), likert('b', { text: { en: 'b' } })],
  ],
  ['items.0.points', '5 points and 2 options', [likert('a', { options: ['No', 'Yes'] })]],
  ['items.0.options.1', '"2" is given twice', [item('a', 'single', { options: [2, '2'] })]],
  ['items.0.options.1', '"a_b" is given twice', [item('a', 'multiple', { options: ['a.b', 'A B'] })]],
  ['items.0.correct', 'Did you mean "green"?', [{ ...colour, correct: 'gren' }]],
  ['items.0.correct.y', 'no row "y"', [{ ...grid, correct: { y: 1 } }]],
  ['items.0.max', 'below', [item('a', 'number', { min: 2, max: 1 })]],
  ['items.0.showIf.item', 'No item "b" comes before', [likert('a', { showIf: { item: 'b', is: 1 } }), likert('b')]],
  ['items.1.showIf.is', 'cannot have the answer "6"', after(likert('a'), { item: 'a', is: 6 })],
  ['items.1.showIf', 'No answer to "a" lies', after(likert('a'), { item: 'a', atLeast: 6 })],
  ['items.1.showIf', 'not one number', after(colour, { item: 'a', atMost: 1 })],
  ['items.1.showIf', 'Give { item, is }', after(colour, { item: 'a', is: 'red', isNot: 'green' })],
  ['items.1.showIf.item', 'such as "a.x"', after(grid, { item: 'a', is: 1 })],
  ['items.1.showIf.item', 'a text item', after(item('a', 'text'), { item: 'a', is: 'x' })],
  ['scales.s.items.0', 'Did you mean "mood"?', [likert('mood')], { s: { items: ['moody'] } }],
  ['scales.s.items.0', 'no item "constructor"', [likert('a')], { s: { items: ['constructor'] } }],
  ['scales.s.items.0', 'has no points', [colour], { s: { items: ['a'] } }],
  ['scales.s.items.0', 'has no points', [item('a', 'text')], { s: { items: ['a'] } }],
  ['scales.s.items.1', '"a.x" is given twice', [grid], { s: { items: ['a', 'a.x'] } }],
  ['scales.s.reversed.0', 'must be known', [item('a', 'number', { min: 0 })], { s: { items: 'a', reversed: 'a' } }],
  ['scales.s.reversed.0', 'not among', [likert('a'), likert('b')], { s: { items: 'a', reversed: 'b' } }],
  ['scales.s.minAnswered', 'from 1 to 1', [likert('a')], { s: { items: 'a', minAnswered: 2 } }],
  ['scales.s.bands.names', 'Give 2 names', [likert('a')], { s: { items: 'a', bands: { cut: 2, names: ['x'] } } }],
  ['scales.s.bands.cut', 'larger', [likert('a')], { s: { items: 'a', bands: { cut: [2, 2], names: ['x', 'y'] } } }],
  ['items', 'at most 2000', Array.from({ length: 2001 }, (_, i) => likert(`q${i}`))],
])('says what is wrong at %s: %s', (field, why, items, scales = []) => {
  expect(refusalOf(() => instrumentOf(items, scales)).places).toEqual([
    { field, message: expect.stringContaining(why) },
  ]);
});

it('refuses a questionnaire that holds itself, or that aliases make huge', () => {
  const circle: { items?: unknown } = {};
  circle.items = [circle];
  expect(() => parseInstrument(circle)).toThrow('nested at most 20');
  expect(() => parseInstrument({ items: Array(2000).fill(Array(2000).fill(Array(2000).fill(1))) })).toThrow('in all');
});
