import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { createRandom } from '../stats/random.js';
import { advertReport } from './advert-report.js';
import { shareOf } from './share.js';
import { visit } from './spec-support.js';

it('gives shares per placement and per advert, each of the showings where it is known', () => {
  const shown = (name, placement, looked, clicked) => ({ name, placement, looked, clicked });
  const { byPlacement, byAdvert } = advertReport([
    visit({ adverts: [shown('shoes', 'beside', true, true), shown('constructor', 'above', true, null)] }),
    visit({ adverts: [shown('shoes', 'above', false, null)], impressions: { shoes: true } }),
    visit({ adverts: [shown('shoes', 'above', null, null)], impressions: { shoes: false }, participant: 'P2' }),
  ]);
  const half = { value: 0.5, of: 2 };
  expect(byPlacement).toMatchObject([
    { advert: null, placement: 'above', participants: 2, shown: 3, looked: half, clicked: null, keptImpression: half },
    {
      advert: null,
      placement: 'beside',
      participants: 1,
      shown: 1,
      clicked: { value: 1, of: 1 },
      keptImpression: null,
    },
  ]);
  expect(byAdvert).toMatchObject([
    { advert: 'constructor', placement: 'above', shown: 1, keptImpression: null },
    { advert: 'shoes', placement: 'above', shown: 2, looked: { value: 0, of: 1 } },
    { advert: 'shoes', placement: 'beside', shown: 1 },
  ]);
});

describe('intervals', () => {
  const people = (yes, count, rows) => Array.from({ length: count }, (_, i) => Array(rows).fill(i < yes));

  // The score intervals of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
  it.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [20, 20, 1 - 0.1611, 1],
  ])("are Wilson's for %d of %d people, however often each repeats their answer", (yes, count, low, high) => {
    for (const rows of [1, 5]) {
      expect(shareOf(people(yes, count, rows))).toMatchObject({
        low: expect.closeTo(low, 4),
        high: expect.closeTo(high, 4),
      });
    }
  });

  it('count every row where people do not differ', () => {
    expect(shareOf(Array(10).fill([true, false, false]))).toEqual(shareOf(people(10, 30, 1)));
  });

  it('hold the true share about 95 times in 100 where people differ', () => {
    const random = createRandom(1);
    const person = (chance) => Array.from({ length: 10 }, () => random.next() < chance);
    const shares = Array.from({ length: 500 }, () =>
      shareOf(Array.from({ length: 15 }, () => person(random.next() ** 2))),
    );
    const held = shares.filter(({ low, high }) => low <= 1 / 3 && 1 / 3 <= high).length / shares.length;
    expect(held).toBeGreaterThan(0.92);
    expect(held).toBeLessThan(0.985);
  });

  it('lie between 0 and 1, around the share', () => {
    const property = fc.property(fc.array(fc.array(fc.boolean(), { minLength: 1 }), { minLength: 1 }), (answers) => {
      const { low, value, high } = shareOf(answers);
      return low >= 0 && low <= value && value <= high && high <= 1 && low < high;
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
