import { expect, it } from '@jest/globals';
import { correlate } from './correlations.js';
import { tableWith } from './spec-support.js';

const close = (value: number) => expect.closeTo(value, 9);
const target = (name: string, values: number[]) => ({ name, values: Float64Array.from(values) });

// With four pairs, p is 1 − |r|.
it("correlates participants' means, over the rows that have both values", () => {
  const table = tableWith({ x: [0, 2, 50, null, 2, 3, 4, null] }, { participants: [0, 0, 0, 0, 1, 2, 3, 4] });
  const r = 14.5 / Math.sqrt(5 * 62.75);
  expect(correlate(table, [target('age', [1, 1, NaN, 70, 3, 2, 11, 5])])).toEqual([
    {
      feature: 'x',
      target: 'age',
      participants: 4,
      pearson: close(r),
      pearsonP: close(1 - r),
      pearsonHolmP: close(1 - r),
      spearman: close(0.8),
      spearmanP: close(0.2),
      spearmanHolmP: close(0.2),
    },
  ]);
});

it('adjusts within each target, and leaves out text', () => {
  const table = tableWith({ x: [1, 3, 2, 4], y: [2, 1, 4, 3], same: [1, 1, 1, 1], text: [...'pqpq'] });
  const rows = correlate(table, [target('up', [1, 2, 3, 4]), target('down', [4, 3, 2, 1])]);
  const expected = (name: string, sign: number) => [
    { target: name, feature: 'x', pearson: close(sign * 0.8), pearsonHolmP: close(0.4), spearmanHolmP: close(0.4) },
    { target: name, feature: 'y', pearson: close(sign * 0.6), pearsonHolmP: close(0.4) },
    { target: name, feature: 'same', pearson: null, spearman: null, pearsonHolmP: null },
  ];
  expect(rows).toMatchObject([...expected('up', 1), ...expected('down', -1)]);
});
