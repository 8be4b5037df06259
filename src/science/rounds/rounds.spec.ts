import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { sum } from '../stats/descriptive.js';
import { createRandom } from '../stats/random.js';
import { randomSpans } from './random-spans.js';
import { shareOut } from './share-out.js';

const spread = (counts) => Math.max(...counts) - Math.min(...counts);

describe('sharing out', () => {
  it('gives each item its labels, from different annotators whose loads differ by at most one', () => {
    const property = fc.property(fc.nat(40), fc.integer({ min: 1, max: 12 }), fc.nat(), (items, annotators, seed) => {
      const perItem = 1 + (seed % annotators);
      const shares = shareOut(items, annotators, perItem, createRandom(seed));
      expect(shares.flat()).toHaveLength(items * perItem);
      for (let item = 0; item < items; item++) expect(shares.filter((own) => own.includes(item))).toHaveLength(perItem);
      expect(spread(shares.map((own) => own.length))).toBeLessThanOrEqual(1);
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    [4, 2],
    [6, 2],
    [7, 3],
    [10, 3],
    [9, 7],
  ])('has every two of %d annotators share about as many, at %d an item', (annotators, perItem) => {
    const shares = shareOut(2000, annotators, perItem, createRandom(1)).map((own) => new Set(own));
    const shared = shares.flatMap((a, at) =>
      shares.slice(at + 1).map((b) => [...a].filter((item) => b.has(item)).length),
    );
    // Teams drawn blindly would differ by 40 or more.
    expect(spread(shared)).toBeLessThanOrEqual(8);
  });

  it('gives each annotator an order of their own, and the same again for the same seed', () => {
    const [first, second] = shareOut(30, 2, 2, createRandom(1));
    expect(first).not.toEqual(second);
    expect(shareOut(30, 2, 2, createRandom(1))).toEqual([first, second]);
  });

  it('refuses more labels an item than there are annotators', () => {
    expect(() => shareOut(5, 2, 3, createRandom(1))).toThrow('annotators (2), not 3');
  });
});

describe('random spans', () => {
  it('lie within their extents and never overlap, up to as many as fit', () => {
    const extents = fc.array(
      fc.tuple(fc.nat(1000), fc.nat(400)).map(([a, b]) => ({ startMs: a / 4, endMs: (a + b) / 4 })),
    );
    const property = fc.property(extents, fc.integer({ min: 1, max: 40 }), fc.nat(), (given, lengthMs, seed) => {
      const room = sum(given.map(({ startMs, endMs }) => Math.floor((endMs - startMs) / lengthMs)));
      for (const count of [seed % (room + 1), room]) {
        const spans = randomSpans(given, count, lengthMs, createRandom(seed));
        const isSound = ({ index, startMs, endMs }, at) =>
          endMs - startMs === lengthMs &&
          Number.isInteger(startMs - given[index].startMs) &&
          startMs >= (spans[at - 1]?.index === index ? spans[at - 1].endMs : given[index].startMs) &&
          endMs <= given[index].endMs;
        expect(spans.filter(isSound)).toHaveLength(count);
      }
      expect(() => randomSpans(given, room + 1, lengthMs, createRandom(seed))).toThrow(`room for ${room} span`);
    });
    fc.assert(property, { seed: 1 });
  });

  it('cover every stretch of time about equally often, in short extents and in long ones', () => {
    const extents = [
      { startMs: 0, endMs: 190 },
      { startMs: 190, endMs: 490 },
      { startMs: 490, endMs: 1490 },
    ];
    const covered = new Array(1490).fill(0);
    for (let seed = 0; seed < 4000; seed++) {
      for (const { startMs, endMs } of randomSpans(extents, 3, 100, createRandom(seed))) {
        for (let ms = startMs; ms < endMs; ms++) covered[ms] += 1 / 4000;
      }
    }
    for (const share of [sum(covered.slice(0, 190)) / 190, ...covered.slice(190)]) {
      expect(Math.abs(share - 300 / 1490)).toBeLessThan(0.025);
    }
  });
});
