import { expect, it } from '@jest/globals';
import { indexOfLargest, mean, populationSd, quantile, sampleSd, sum } from './descriptive.js';

it('describes a sample', () => {
  const values = Float64Array.of(2, 4, 4, 4, 5, 5, 7, 9);
  expect([sum(values), mean(values), populationSd(values)]).toEqual([40, 5, 2]);
  expect(sampleSd(values)).toBeCloseTo(Math.sqrt(32 / 7), 14);
});

it('gives null, not NaN, for too few values', () => {
  expect([mean([]), populationSd([]), sampleSd([]), sampleSd([3]), quantile([], 0.5)]).toEqual(Array(5).fill(null));
});

it('gives equal values an SD of exactly 0', () => {
  expect(sampleSd([0.1, 0.1, 0.1])).toBe(0);
});

it('interpolates quantiles', () => {
  expect([0, 0.25, 0.5, 1].map((share) => quantile([10, 2, 4, 30], share))).toEqual([2, 3.5, 7, 30]);
});

it('finds the first of the largest', () => {
  expect(indexOfLargest([1, 3, 3, 2])).toBe(1);
});
