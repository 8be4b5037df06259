import { expect, it } from '@jest/globals';
import { cronbachAlpha, describeScales } from './reliability.js';
import { instrumentOf, likert, responseTo } from './spec-support.js';

// The items' variances are 1, 1 and 4. The totals are 3, 8 and 10, with a variance of 13. So alpha is 3/2 × (1 − 6/13).
const ROWS = [
  [1, 1, 1],
  [2, 3, 3],
  [3, 2, 5],
];
const ALPHA = 21 / 26;

const items = ['a', 'b', 'c'].map((name) => likert(name));
const survey = instrumentOf(items, { s: { items: ['a', 'b', 'c'], reversed: 'c', minAnswered: 2 } });
const responses = ROWS.map(([a, b, c]) => responseTo(survey, { a, b, c: 6 - c }));

it("gives Cronbach's alpha", () => {
  expect(cronbachAlpha(ROWS)).toBeCloseTo(ALPHA, 12);
});

it('gives no alpha for one person, one item or equal totals', () => {
  const equalTotals = [
    [0.1, 0.2],
    [0.3, 0],
  ];
  expect([[], [[1, 2]], [[1], [2]], equalTotals].map(cronbachAlpha)).toEqual([null, null, null, null]);
});

it('describes each wave, with alpha after reversal over those who answered every item', () => {
  const others = [responseTo(survey, { a: 1, b: 1 }), responseTo(survey, {}), responseTo(survey, {}, { wave: 'post' })];
  // The scores are 3, 8, 10 and a prorated 3.
  const [sd, alpha] = [Math.sqrt(38 / 3), ALPHA].map((value) => expect.closeTo(value, 12));
  const reason = expect.stringContaining('at least two responses');
  expect(describeScales([...others, ...responses])).toEqual([
    { scale: 's', wave: '', items: 3, scored: 4, mean: 6, sd, complete: 3, alpha, reason: null },
    { scale: 's', wave: 'post', items: 3, scored: 0, mean: null, sd: null, complete: 0, alpha: null, reason },
  ]);
});

it('leaves responses that are scored on older items out of alpha', () => {
  const older = instrumentOf(items.slice(0, 2), { s: { items: ['a', 'b'] } });
  const old = [1, 2, 3, 4].map((a) => responseTo(older, { a, b: 1 }, { newest: survey }));
  expect(describeScales([...old, ...responses])).toMatchObject([
    { items: 3, scored: 7, complete: 3, alpha: expect.closeTo(ALPHA, 12) },
  ]);
});

it('says why there is no alpha', () => {
  const short = instrumentOf(items, { s: { items: 'a' } });
  expect(describeScales([responseTo(short, { a: 1 })])[0].reason).toContain('two items');
  expect(describeScales([responses[0], responses[0]])[0].reason).toContain('same total');
});
