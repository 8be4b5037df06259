import { expect, it } from '@jest/globals';
import { mean, sampleSd } from './descriptive.js';
import { createRandom } from './random.js';

const draw = (count: number, next: (i: number) => number) => Array.from({ length: count }, (_, i) => next(i));

it('repeats from a seed', () => {
  expect(draw(5, createRandom(7, 1).next)).toEqual(draw(5, createRandom(7, 1).next));
});

it('starts another stream for any other list of parts', () => {
  const seeds = [[], [0], [0, 0], [1], [-1], [1, 2], [2, 1], [2 ** 32 + 1]];
  expect(new Set(seeds.map((parts) => createRandom(...parts).next())).size).toBe(seeds.length);
});

it('is uniform from the first draw of neighbouring seeds', () => {
  const firsts = draw(20_000, (seed) => createRandom(1, seed).next());
  expect(mean(firsts)).toBeCloseTo(0.5, 2);
  expect(sampleSd(firsts)).toBeCloseTo(Math.sqrt(1 / 12), 2);
});

it('draws standard normal values', () => {
  const values = draw(20_000, createRandom(1).normal);
  expect(mean(values)).toBeCloseTo(0, 1);
  expect(sampleSd(values)).toBeCloseTo(1, 1);
});

it('shuffles into every order equally often', () => {
  const random = createRandom(1);
  const counts = new Map<string, number>();
  for (let i = 0; i < 6000; i++) {
    const order = random.shuffled(['a', 'b', 'c']).join('');
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(120);
});
