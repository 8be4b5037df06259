import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { adjustDefined, holm } from './adjust.js';
import { pearson, spearman } from './correlation.js';
import { chiSquare, fisherExact, goodnessOfFit } from './count-tests.js';
import { sum } from './descriptive.js';
import { mannWhitney, wilcoxon } from './rank-tests.js';
import { shapiroWilk } from './shapiro-wilk.js';
import { cohenD, correctedResampledT, pairedT, welchT } from './t-tests.js';

const SEEDED = { seed: 1, numRuns: 100 };

describe('the corrected resampled t-test', () => {
  it('widens the variance by the ratio of test rows to training rows', () => {
    // The mean is 2 and the variance 1. With 2 degrees of freedom, p = 1 − t / √(2 + t²).
    const t = 2 / Math.sqrt(1 / 3 + 1 / 2);
    const pValue = expect.closeTo(1 - t / Math.sqrt(2 + t * t), 9);
    expect(correctedResampledT([1, 2, 3], 1 / 2)).toEqual({ t: expect.closeTo(t, 12), df: 2, pValue });
    expect(correctedResampledT([-1, -2, -3], 1 / 2)).toEqual({ t: expect.closeTo(-t, 12), df: 2, pValue });
  });

  it('gives a p of 1 to learners that never differ', () => {
    expect(correctedResampledT([0, 0, 0], 0.5)).toEqual({ t: 0, df: 2, pValue: 1 });
  });

  it.each([[[0.1, 0.1, 0.1]], [[0.3 - 0.2, 0.9 - 0.8, 0.1]], [[0.1]], [[]]])('is undefined for %j', (differences) => {
    expect(correctedResampledT(differences, 0.5)).toMatchObject({ t: null, pValue: null });
  });
});

it('gives the exact Mann-Whitney p that listing every split of tied values does', () => {
  const uOf = (x: number[], y: number[]) => sum(x.flatMap((a) => y.map((b) => (Math.sign(a - b) + 1) / 2)));
  const sample = fc.array(fc.nat(3), { minLength: 1, maxLength: 4 });
  const property = fc.property(sample, sample, (x, y) => {
    const all = [...x, ...y];
    fc.pre(new Set(all).size > 1);
    const us = [...Array(2 ** all.length).keys()]
      .map((bits) => [1, 0].map((side) => all.filter((_, i) => ((bits >> i) & 1) === side)))
      .filter(([first]) => first.length === x.length)
      .map(([first, second]) => uOf(first, second));
    const statistic = uOf(x, y);
    const tail = Math.min(us.filter((u) => u <= statistic).length, us.filter((u) => u >= statistic).length);
    expect(mannWhitney(x, y)).toEqual({ statistic, pValue: expect.closeTo(Math.min((2 * tail) / us.length, 1), 10) });
  });
  fc.assert(property, SEEDED);
});

it('makes no more of one rare value in a large sample than its chance of falling in the small group', () => {
  expect(mannWhitney([0, 0, 0, 0, 1], Array(295).fill(0)).pValue).toBeCloseTo((2 * 5) / 300, 9);
});

it("counts both tails of a symmetric table in Fisher's test", () => {
  // The tea tasting: of 70 ways to choose 4 cups from 8, 1 + 16 are this good and as many this bad.
  const cups = [3, 1];
  expect(fisherExact([cups, cups.toReversed()])).toBeCloseTo(34 / 70, 9);
});

it('gives a perfect order of four values the p of 2 orders in 24', () => {
  expect(spearman([1, 2, 3, 4], [1, 4, 9, 16])).toEqual({
    r: expect.closeTo(1, 12),
    pValue: expect.closeTo(2 / 24, 9),
  });
});

it("pools the variances by their degrees of freedom in Cohen's d", () => {
  expect(cohenD([4, 6, 8], [1, 3])).toBeCloseTo(4 / Math.sqrt((8 + 2) / 3), 12);
});

it('does not count an undefined p against the others', () => {
  expect(adjustDefined([0.04, null, 0.01], holm)).toEqual([0.04, null, 0.02]);
});

it('has no result for values that are all the same', () => {
  const same = [0.1, 0.1, 0.1];
  expect([shapiroWilk(same), pearson(same, [1, 2, 3]), spearman([1, 2, 3], same), cohenD(same, same)]).toEqual(
    Array(4).fill(null),
  );
  for (const test of [welchT(same, same), pairedT(same), mannWhitney(same, same), wilcoxon([0, 0])])
    expect(test.pValue).toBeNull();
  expect([chiSquare([[0, 0], same]), goodnessOfFit([0, 0])]).toEqual([null, null]);
});

it('never gives NaN, an infinity or an impossible p', () => {
  const value = fc.constantFrom(0, 1, -1, 2, 0.1, 1e-300, 1e15, 1e200);
  const property = fc.property(fc.array(fc.tuple(value, value), { maxLength: 6 }), fc.nat(2), (pairs, fewer) => {
    const [x, y] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    const unpaired = [welchT, mannWhitney, cohenD].map((test) => test(x, y.slice(fewer)));
    const results = [unpaired, shapiroWilk(x), pairedT(x), wilcoxon(x), pearson(x, y), spearman(x, y)];
    JSON.stringify(results, (key, result: unknown) => {
      if (typeof result === 'number')
        expect(key === 'pValue' ? result >= 0 && result <= 1 : isFinite(result)).toBe(true);
      return result;
    });
  });
  fc.assert(property, { ...SEEDED, numRuns: 500 });
});
