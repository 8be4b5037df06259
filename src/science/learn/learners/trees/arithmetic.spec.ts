import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { createRandom } from '../../../stats/random.js';
import { inputsOf } from '../spec-support.js';
import { pessimisticErrors } from './prune.js';
import { RankSorter } from './rank-sorter.js';
import { ranksOf } from './ranks.js';
import { xLogX } from './x-log-x.js';

it('xLogX agrees with Math.log', () => {
  const property = fc.property(fc.double({ min: 1e-20, max: 1e9, noNaN: true }), (x) => {
    expect(Math.abs(xLogX(x) / x - Math.log(x))).toBeLessThan(2e-14);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect([0, -1e-17].map(xLogX)).toEqual([0, 0]);
});

it('sorts any stretch of rows by value, one sort after another', () => {
  const random = createRandom(1);
  const values = Array.from({ length: 2500 }, () => [random.normal(), random.int(40)]);
  const rows = Int32Array.from(random.shuffled([...values.keys()]));
  const sorter = new RankSorter(ranksOf(inputsOf(values)));
  for (const length of [2500, 1, 700, 33]) {
    for (const column of [0, 1]) {
      const start = random.int(rows.length - length + 1);
      sorter.sort(column, rows, start, start + length);
      const [given, sorted] = [rows.slice(start, start + length), sorter.sortedRows.slice(0, length)];
      const valueOf = (row: number) => values[row][column];
      expect(Float64Array.from(sorted, valueOf)).toEqual(Float64Array.from(given, valueOf).sort());
      expect(sorted.sort()).toEqual(given.sort());
    }
  }
});

// The exact limits, from scipy.stats.beta.ppf(0.75, errors + 1, rows - errors).
it.each([
  [0, 1, 0.75],
  [0, 9, 0.1428],
  [1, 16, 0.1596],
  [5, 14, 0.4835],
  [200, 1000, 0.2092],
])('expects %d errors in %d rows to be a rate of at most %f', (errors, rows, rate) => {
  expect(pessimisticErrors(errors, rows) / rows / rate).toBeCloseTo(1, 1);
});
