import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { sum } from '../stats/descriptive.js';
import { measureAgreement } from './agreement.js';
import { intervalOf, strengthOf } from './estimate.js';

const reference = JSON.parse(readFileSync('test/reference/agreement.json', 'utf8'));
const near = (value) => expect.closeTo(value, 10);
const rate = (annotator, values, task = 't') =>
  [...values].flatMap((value, item) => (value === ' ' ? [] : [{ item: `${task}${item}`, task, annotator, value }]));

const fromRows = (rows) =>
  rows.flatMap((row, item) =>
    row.map((value, seat) => ({ item: `${item}`, task: '', annotator: `r${seat}`, value: `${value}` })),
  );

it.each(reference.cohen)("matches statsmodels' kappas, intervals and tests on $name", (expected) => {
  const ratings = fromRows(expected.a.map((value, item) => [value, expected.b[item]]));
  const listed = Array.from({ length: expected.categories }, (_, value) => `${value}`);
  for (const values of [listed, undefined]) {
    const agreement = measureAgreement(ratings, { ordered: true, values });
    for (const [name, theirs] of Object.entries({
      cohenKappa: 'plain',
      linearKappa: 'linear',
      quadraticKappa: 'quadratic',
    })) {
      const { kappa, se, se_null, ci95, z, p } = expected[theirs];
      const interval = agreement.intervals[name];
      expect(agreement[name]).toBeCloseTo(kappa, 10);
      expect(interval).toMatchObject({ low: near(ci95[0]), high: near(ci95[1]), standardError: near(se), z: near(z) });
      expect(agreement[name] / interval.z).toBeCloseTo(se_null, 10);
      expect(interval.pValue / p).toBeCloseTo(1, 9);
    }
    expect([agreement.low, agreement.high]).toEqual(expected.plain.ci95.map(near));
    const table = listed.map(() => listed.map(() => 0));
    for (const { first, second, items } of agreement.confusion) table[first][second] = items;
    expect(table).toEqual(expected.table);
  }
});

it.each(reference.fleiss)("matches statsmodels' Fleiss's kappa of $kappa", ({ ratings, counts, kappa }) => {
  const agreement = measureAgreement(fromRows(ratings));
  expect(agreement).toMatchObject({ fleissKappa: near(kappa), cohenKappa: null, strength: 'moderate' });
  expect((agreement.observed - agreement.chance) / (1 - agreement.chance)).toBeCloseTo(kappa, 10);
  expect(agreement.values.map(({ labels }) => labels)).toEqual(
    counts[0].map((_, value) => sum(counts.map((row) => row[value]))),
  );
});

it.each([
  [1, 0.3173105078629141],
  [1.959963984540054, 0.05],
  [3, 0.002699796063260189],
])('gives a z of %d its p-value', (z, pValue) => expect(intervalOf(z, 1, 1).pValue).toBeCloseTo(pValue, 13));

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

it('counts every label, but measures only shared items', () => {
  const agreement = measureAgreement([...rate('a', 'xxyy'), ...rate('b', 'xyyy'), ...rate('c', '    z')]);
  expect(agreement).toMatchObject({ items: 4, labels: 9, disputes: 1, cohenKappa: 0.5, annotators: ['a', 'b', 'c'] });
  expect(agreement.values).toMatchObject([
    { value: 'x', labels: 3, specificAgreement: 2 / 3, kappa: 0.5 },
    { value: 'y', labels: 5, specificAgreement: 4 / 5, kappa: 0.5 },
    { value: 'z', labels: 1, specificAgreement: null, kappa: null, reason: expect.stringContaining('No item') },
  ]);
});

it('has nothing but a reason for no ratings', () => {
  expect(measureAgreement([], { ordered: true })).toMatchObject({
    items: 0,
    krippendorffAlpha: null,
    pairs: [],
    values: [],
  });
});

it('tells apart items whose names have the same hash', () => {
  const ratings = ['costarring', 'liquid'].flatMap((item) =>
    ['a', 'b'].map((annotator) => ({ item, task: '', annotator, value: item })),
  );
  expect(measureAgreement(ratings)).toMatchObject({ items: 2, cohenKappa: 1 });
});

describe('ordered values', () => {
  const linear = (names, values) =>
    measureAgreement(
      fromRows(
        [
          [0, 0],
          [0, 1],
          [1, 1],
          [2, 2],
        ].map((row) => row.map((at) => names[at])),
      ),
      { ordered: true, values },
    ).linearKappa;
  // At 0, 1 and 2 the mean distance is 1/4, and 14/16 by chance. At 0, 1 and 3 it is 1/4, and 20/16 by chance.
  const EVEN = near(1 - 1 / 4 / (14 / 16));

  it('follow their list, their numbers or their numbering, and never the alphabet', () => {
    expect(linear(['low', 'mid', 'high'], ['Low', 'Mid', 'High'])).toEqual(EVEN);
    expect(linear(['9', '10', '11'])).toEqual(EVEN);
    expect(linear(['9th year', '10th year', '11th year'])).toEqual(EVEN);
    expect(() => linear(['a', 'b', 'c'])).toThrow('List the values');
    expect(() => linear(['30 s', '5 min', '1 h'])).toThrow('List the values');
  });

  it('are a step apart if listed, used or not, and else as far apart as their numbers', () => {
    const gapped = linear(['0', '1', '3']);
    expect(linear(['0', '1', '3'], ['0', '1', '3'])).toEqual(EVEN);
    expect(linear(['a', 'b', 'd'], ['a', 'b', 'c', 'd'])).toEqual(near(gapped));
    expect(gapped).toEqual(near(1 - 1 / 4 / (20 / 16)));
  });
});

it('refuses a value outside the list, a list with a repeat, and two ratings of one item', () => {
  expect(() => measureAgreement(rate('a', 'xz'), { values: ['x', 'y'] })).toThrow('"z" is not among');
  expect(() => measureAgreement([], { values: ['x', 'y', 'x'] })).toThrow('"x" is listed twice');
  expect(() => measureAgreement([...rate('a', 'x'), ...rate('a', 'y')])).toThrow('more than once');
});

it('lists pairs among the 50 busiest annotators, and says so', () => {
  const crowd = Array.from({ length: 60 }, (_, seat) => rate(`r${seat}`, seat < 10 ? 'x' : 'xy')).flat();
  const { pairs, pairsNote, labels } = measureAgreement(crowd);
  expect([pairs.length, labels]).toEqual([(50 * 49) / 2, 110]);
  expect(pairs.every(({ items }) => items === 2)).toBe(true);
  expect(pairsNote).toContain('of 60');
});

it('lists unordered values with numbers first, by size', () => {
  const ratings = ['10', 'x', '2'].flatMap((value) =>
    ['A', 'B'].map((annotator) => ({ item: value, task: '', annotator, value })),
  );
  expect(measureAgreement(ratings, {}).values.map(({ value }) => value)).toEqual(['2', '10', 'x']);
});
