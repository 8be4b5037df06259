import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { measureAgreement, unanimousValue } from './agreement.js';
import { cohenKappa, strengthOf } from './cohen-kappa.js';

const reference = JSON.parse(readFileSync('test/reference/agreement.json', 'utf8'));
const rate = (annotator, values, task = 't') =>
  [...values].flatMap((value, item) => (value === ' ' ? [] : [{ item: `${task}${item}`, task, annotator, value }]));

it.each(reference.cohen)("matches statsmodels' kappa and interval on $name", ({ a, b, plain, table }) => {
  const kappa = cohenKappa(a.map((value, item) => [String(value), String(b[item])]));
  expect(kappa.cohenKappa).toBeCloseTo(plain.kappa, 10);
  expect(kappa.low).toBeCloseTo(plain.ci95[0], 10);
  expect(kappa.high).toBeCloseTo(plain.ci95[1], 10);
  for (const { first, second, items } of kappa.confusion) expect(items).toBe(table[first][second]);
});

it.each([
  [-0.1, 'poor'],
  [0, 'slight'],
  [0.2, 'slight'],
  [0.21, 'fair'],
  [0.6, 'moderate'],
  [(0.82 - 0.45) / (1 - 0.45), 'substantial'],
  [0.81, 'almost perfect'],
  [1, 'almost perfect'],
])('calls %d %s', (kappa, words) => expect(strengthOf(kappa)).toBe(words));

it('takes observed and chance from the items that both labelled', () => {
  const agreement = measureAgreement([...rate('a', 'xxyyxxxx'), ...rate('b', 'xyyy')]);
  expect(agreement).toMatchObject({ items: 4, observed: 0.75, chance: 0.5, cohenKappa: 0.5 });
});

it('has no kappa, and says why, with one class or no shared item', () => {
  expect(measureAgreement([...rate('a', 'xx'), ...rate('b', 'xx')])).toMatchObject({
    observed: 1,
    cohenKappa: null,
    reason: expect.stringContaining('same value'),
  });
  expect(measureAgreement([...rate('a', 'x '), ...rate('b', ' y')])).toMatchObject({
    items: 0,
    cohenKappa: null,
    reason: expect.stringContaining('No item'),
  });
});

it('gives kappa per task, and per pair where there are three annotators', () => {
  const two = [
    ...rate('a', 'xy', 'easy'),
    ...rate('b', 'xy', 'easy'),
    ...rate('a', 'xy', 'hard'),
    ...rate('b', 'yx', 'hard'),
  ];
  expect(measureAgreement(two)).toMatchObject({
    cohenKappa: 0,
    tasks: [
      { task: 'easy', cohenKappa: 1 },
      { task: 'hard', cohenKappa: -1 },
    ],
  });
  expect(measureAgreement([...rate('c', 'yx'), ...rate('a', 'xy'), ...rate('b', 'xy')])).toMatchObject({
    items: 2,
    cohenKappa: null,
    pairs: [
      { annotators: ['a', 'b'], cohenKappa: 1 },
      { annotators: ['a', 'c'], cohenKappa: -1 },
      { annotators: ['b', 'c'], cohenKappa: -1 },
    ],
  });
});

it('has a gold value only where everyone agrees', () => {
  expect([['x'], ['x', 'x'], ['x', 'x', 'y']].map(unanimousValue)).toEqual(['x', 'x', null]);
});
