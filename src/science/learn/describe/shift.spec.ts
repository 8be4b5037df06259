import { expect, it } from '@jest/globals';
import { createRandom } from '../../stats/random.js';
import type { Value } from '../../values.js';
import { featureShifts } from './shift.js';
import { bell, tableWith, times } from './spec-support.js';

const shiftOf = (before: Value[], after: Value[]) =>
  featureShifts(tableWith({ x: before }), tableWith({ x: after }))[0];

it('measures in SDs between training participants, who count once', () => {
  const training = tableWith({ x: [-9, 11, 3, 5] }, { participants: [0, 0, 1, 2] });
  const cohort = tableWith({ x: [6, null, 8] }, { participants: [0, 0, 1] });
  expect(featureShifts(training, cohort)).toEqual([
    {
      feature: 'x',
      trainingMean: 3,
      cohortMean: 7,
      shiftSds: 2,
      categoryShift: null,
      trainingMissingShare: 0,
      cohortMissingShare: 0.25,
      holmP: expect.closeTo(2 * (2 / 10), 12),
      shifted: false,
    },
  ]);
});

it('measures text by the share of people who would have to change category', () => {
  expect(shiftOf([...'ppqq'], [...'pppr'])).toMatchObject({ categoryShift: 0.5, shiftSds: null, trainingMean: null });
});

it.each<[string, Value[], Value[]]>([
  ['moved by an SD', bell(60), bell(30, -1)],
  ['is in other units, for two people', bell(10), [900, 1000]],
  ['is wholly missing, for two people', bell(5), [null, null]],
  ['is missing far more often', bell(60), [...bell(15), ...times(15, null)]],
  ['was wholly missing', times(20, null), bell(10)],
  ['was constant, and is another constant', times(5, 0.1), [0.2]],
  ['was constant, and now varies around it', times(40, 0), [...bell(8), ...times(12, 0)]],
  ['was one category, and is another', times(5, 'p'), ['q']],
  ['has other categories', [...'pq'.repeat(20)], [...'qr'.repeat(10)]],
])('flags a feature that %s', (_, before, after) => {
  const shift = shiftOf(before, after);
  expect(shift.shifted).toBe(true);
  expect(JSON.parse(JSON.stringify(shift))).toEqual(shift);
});

it.each<[string, Value[], Value[]]>([
  ['moved significantly, but little', bell(2000), bell(2000, 0.2)],
  ['is the same constant', times(30, 0.1), times(7, 0.1)],
  ['was constant, and differs in one person', times(40, 0), [1, ...times(19, 0)]],
  ['was nearly always missing', [1, 2, ...times(38, null)], times(10, null)],
  ['has no cohort', bell(5), []],
])('does not flag a feature that %s', (_, before, after) => {
  expect(shiftOf(before, after).shifted).toBe(false);
});

it('puts the most shifted first', () => {
  const training = tableWith({ still: bell(40), near: bell(40), up: bell(40), down: bell(40) });
  const cohort = tableWith({ still: bell(20), near: bell(20, 0.2), up: bell(20, 2), down: bell(20, -3) });
  expect(featureShifts(training, cohort).map((shift) => shift.feature)).toEqual(['down', 'up', 'near', 'still']);
});

it('seldom flags anything in a cohort from the same population', () => {
  const { normal, next, int } = createRandom(1);
  const kinds: (() => Value)[] = [
    normal,
    () => Math.exp(2 * normal()),
    () => Number(next() < 0.03),
    () => (next() < 0.3 ? null : normal()),
    () => `category ${int(8)}`,
  ];
  const draw = (length: number) =>
    tableWith(Object.fromEntries([...kinds, ...kinds].map((kind, i) => [`x${i}`, Array.from({ length }, kind)])));
  const alarms = times(100, null).filter(() => featureShifts(draw(60), draw(20)).some((shift) => shift.shifted));
  expect(alarms.length).toBeLessThanOrEqual(8);
});
