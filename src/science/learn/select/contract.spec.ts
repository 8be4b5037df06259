import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { createRandom } from '../../stats/random.js';
import { defaultsOf } from '../settings.js';
import { SELECTORS } from './registry.js';
import { candidatesOf, planted, selectionBy } from './spec-support.js';

const small = () => planted({ rows: 40, features: 6, classes: 3, signals: [2], shift: 2 }, 1);

describe.each(Object.entries(SELECTORS))('%s', (_, selector) => {
  it.each([
    { classes: 2, shift: 1.2 },
    { classes: 4, shift: 1.6 },
  ])('finds 3 signals among 33 features, and drops most of the noise, with $classes classes', ({ classes, shift }) => {
    const signals = [4, 17, 29];
    const { kept } = selectionBy(selector, planted({ rows: 92, features: 33, classes, signals, shift }, 1));
    expect(kept).toEqual(expect.arrayContaining(signals));
    expect(kept.length).toBeLessThanOrEqual(13);
  });

  it('gives the same selection again, and leaves its rows as they were', () => {
    const candidates = small();
    expect(selectionBy(selector, candidates)).toEqual(selectionBy(selector, candidates));
    expect(candidates).toEqual(small());
  });

  it("judges a category's columns together, and never keeps a feature that has none or is constant", () => {
    const random = createRandom(2);
    const categories = Array.from({ length: 60 }, (_, row) => row % 4);
    const rows = categories.map((category) => [random.normal(), 7, ...[0, 1, 2, 3].map((c) => Number(c === category))]);
    const classes = categories.map((category) => Number(category >= 2));
    const { kept } = selectionBy(selector, candidatesOf(rows, classes, [[], [0], [1], [2, 3, 4, 5]]));
    expect(kept.filter((feature) => feature !== 1)).toEqual([3]);
  });

  it('listens to the rows that weigh most', () => {
    // The first feature gives the class in the first half of the rows, and the second in the second.
    const classes = Array.from({ length: 80 }, (_, row) => row % 2);
    const rows = classes.map((k, row) => {
      const [telling, idle] = [2 * k - 1, row & 2 ? 1 : -1];
      return row < 40 ? [telling, idle] : [idle, telling];
    });
    for (const heavy of [0, 1]) {
      const weights = Float64Array.from(classes, (_, row) => (Number(row >= 40) === heavy ? 1.9999 : 0.0001));
      const { kept } = selectionBy(selector, { ...candidatesOf(rows, classes), weights }, { keep: 1, agreement: 1 });
      expect(kept).toEqual([heavy]);
    }
  });

  it('keeps at least one feature with a column, however few the participants', () => {
    const row = fc.record({
      participant: fc.nat(3),
      k: fc.nat(2),
      values: fc.array(fc.integer({ min: -1, max: 1 }), { minLength: 3, maxLength: 3 }),
    });
    const layout = fc.constantFrom<number[][]>([[0], [1], [2]], [[0, 1, 2]], [[], [0, 1], [], [2]]);
    const property = fc.property(fc.array(row, { minLength: 2, maxLength: 9 }), layout, (rows, columnsOfFeature) => {
      const present = [...new Set(rows.map(({ k }) => k))];
      fc.pre(present.length > 1);
      const { kept } = selectionBy(selector, {
        ...candidatesOf(
          rows.map(({ values }) => values),
          rows.map(({ k }) => present.indexOf(k)),
          columnsOfFeature,
        ),
        participantOfRow: Int32Array.from(rows, ({ participant }) => participant),
      });
      expect(kept).not.toEqual([]);
      expect(kept).toEqual(
        [...columnsOfFeature.keys()].filter((f) => kept.includes(f) && columnsOfFeature[f].length > 0),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('pauses long before a large job is done', () => {
    const candidates = planted({ rows: 3000, features: 30, classes: 2, signals: [], shift: 0 }, 1);
    const work = selector.select(candidates, createRandom(1), defaultsOf(selector.settings));
    expect([work.next().done, work.next().done, work.next().done]).toEqual([false, false, false]);
  });
});
