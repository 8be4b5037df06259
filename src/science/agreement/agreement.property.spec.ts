import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { groupBy } from '../collections.js';
import { mean, populationSd } from '../stats/descriptive.js';
import { createRandom } from '../stats/random.js';
import { measureAgreement } from './agreement.js';

const POOLED = ['fleissKappa', 'krippendorffAlpha', 'nominalAlpha', 'ordinalAlpha', 'intervalAlpha', 'gwetAc1'];
const OF_TWO = ['cohenKappa', 'linearKappa', 'quadraticKappa'];
const OPTIONS = { ordered: true, values: ['0', '1', '2', '3', '4', '5'] };

const tables = fc
  .integer({ min: 2, max: 4 })
  .chain((width) =>
    fc.array(fc.array(fc.option(fc.nat(5), { freq: 4 }), { minLength: width, maxLength: width }), { maxLength: 15 }),
  );
const toRatings = (rows) =>
  rows.flatMap((row, item) =>
    row.flatMap((value, seat) =>
      value === null ? [] : { item: `${item}`, task: `${item % 2}`, annotator: `${seat}`, value: `${value}` },
    ),
  );
const forAllRatings = (check) =>
  fc.assert(
    fc.property(tables, fc.nat(), (rows, seed) => check(toRatings(rows), createRandom(seed))),
    { seed: 1, numRuns: 150 },
  );
const near = (value) => (typeof value === 'number' ? expect.closeTo(value, 9) : value);
const figuresOf = (statistics, wrap = (value) => value) =>
  ['items', 'labels', 'disputes', 'observed', 'chance', 'low', 'high', ...POOLED, ...OF_TWO].map((name) =>
    wrap(statistics[name]),
  );

it.each([2, 5])('gives about 0 for every statistic when %d annotators guess', (annotators) => {
  const random = createRandom(annotators);
  const guess = () => (random.next() < 0.1 ? null : random.int(6));
  const rows = Array.from({ length: 20_000 }, () => Array.from({ length: annotators }, guess));
  const agreement = measureAgreement(toRatings(rows), OPTIONS);
  const figures = [
    ...[agreement, ...agreement.tasks].flatMap((group) => POOLED.map((name) => group[name])),
    ...agreement.pairs.flatMap((pair) => [...POOLED, ...OF_TWO].map((name) => pair[name])),
    ...agreement.values.flatMap(({ kappa, krippendorffAlpha }) => [kappa, krippendorffAlpha]),
  ];
  for (const figure of figures) expect(Math.abs(figure ?? 1)).toBeLessThan(0.04);
});

it('depends neither on the order of items nor on that of annotators', () =>
  forAllRatings((ratings, random) => {
    const names = random.shuffled(['a', 'b', 'c', 'd']);
    const mixed = random.shuffled(ratings).map((rating) => ({ ...rating, annotator: names[rating.annotator] }));
    const [before, after] = [ratings, mixed].map((some) => measureAgreement(some, OPTIONS));
    expect(figuresOf(after)).toEqual(figuresOf(before, near));
    expect(after.values.map(({ kappa }) => kappa)).toEqual(before.values.map(({ kappa }) => near(kappa)));
  }));

it('gives a pair, a task and a value what their own ratings would give', () =>
  forAllRatings((ratings) => {
    const { pairs, tasks, values } = measureAgreement(ratings, OPTIONS);
    const alone = (keep) => measureAgreement(ratings.filter(keep), OPTIONS);
    for (const task of tasks)
      expect(figuresOf(task)).toEqual(
        figuresOf(
          alone((rating) => rating.task === task.task),
          near,
        ),
      );
    for (const pair of pairs) {
      const expected = { ...alone(({ annotator }) => pair.annotators.includes(annotator)), labels: 2 * pair.items };
      expect([figuresOf(pair), pair.confusion]).toEqual([figuresOf(expected, near), expected.confusion]);
    }
    for (const { value, kappa, krippendorffAlpha, gwetAc1 } of values) {
      const binary = measureAgreement(ratings.map((rating) => ({ ...rating, value: `${rating.value === value}` })));
      const expected = [binary.cohenKappa ?? binary.fleissKappa, binary.nominalAlpha, binary.gwetAc1];
      expect([kappa, krippendorffAlpha, gwetAc1]).toEqual(expected.map(near));
    }
  }));

it('gives the alphas that their definition gives, pair of labels by pair', () =>
  forAllRatings((ratings) => {
    const units = [...groupBy(ratings, ({ item }) => item).values()]
      .filter((unit) => unit.length > 1)
      .map((unit) => unit.map(({ value }) => Number(value)));
    const all = units.flat();
    const count = (is) => all.filter(is).length;
    const toOthers = (values, distance) =>
      values.map((a, at) => mean(values.toSpliced(at, 1).map((b) => distance(a, b))));
    const alpha = (distance) =>
      new Set(all).size < 2
        ? null
        : near(1 - mean(units.flatMap((unit) => toOthers(unit, distance))) / mean(toOthers(all, distance)));
    const between = (a, b) =>
      count((v) => v >= Math.min(a, b) && v <= Math.max(a, b)) - (count((v) => v === a) + count((v) => v === b)) / 2;
    expect(measureAgreement(ratings, OPTIONS)).toMatchObject({
      nominalAlpha: alpha((a, b) => Number(a !== b)),
      ordinalAlpha: alpha((a, b) => between(a, b) ** 2),
      intervalAlpha: alpha((a, b) => (a - b) ** 2),
    });
  }));

it('never gives a number that is not finite', () =>
  forAllRatings((ratings) => {
    JSON.stringify(measureAgreement(ratings, OPTIONS), (name, value) => {
      if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${name} is ${value}.`);
      return value;
    });
  }));

it.each(['fleissKappa', 'gwetAc1'])('gives %s the standard error that the jackknife does', (name) => {
  const random = createRandom(1);
  const rows = Array.from({ length: 200 }, () => {
    const truth = random.int(1 + random.int(4));
    return Array.from({ length: 2 + random.int(4) }, () => (random.next() < 0.6 ? truth : random.int(2)));
  });
  const leavingOneOut = rows.map((_, item) => measureAgreement(toRatings(rows.toSpliced(item, 1)))[name]);
  const { standardError } = measureAgreement(toRatings(rows)).intervals[name];
  expect(standardError / (populationSd(leavingOneOut) * Math.sqrt(rows.length - 1))).toBeCloseTo(1, 1.7);
});
