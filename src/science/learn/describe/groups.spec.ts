import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { createRandom } from '../../stats/random.js';
import type { Value } from '../../values.js';
import { describeGroups } from './groups.js';
import { bell, tableWith, times } from './spec-support.js';

const NAMES = ['a', 'b', 'c'];
const close = (value: number) => expect.closeTo(value, 9);

/** One list of values for each class, and one row for each participant unless they are named. */
function described(byClass: Value[][], participants?: number[]) {
  const classes = byClass.flatMap((values, k) => values.map(() => k));
  return describeGroups(tableWith({ x: byClass.flat() }, { classes, participants }), NAMES.slice(0, byClass.length))[0];
}

describe('a numeric feature', () => {
  it('sets the second class against the first, and counts a participant once', () => {
    // The participants' means are 1, 2, 3 and 4, 5, 6. SciPy gives the p.
    const pValue = close(0.021311641128756727);
    const statistic = close(3 / Math.sqrt(2 / 3));
    expect(
      described(
        [
          [0, 2, null, 2, 3],
          [4, 5, 6, null],
        ],
        [0, 0, 0, 1, 2, 3, 4, 5, 6],
      ),
    ).toEqual({
      feature: 'x',
      classes: [
        { class: 'a', participants: 3, mean: 2, sd: 1, shapiroP: expect.closeTo(1, 6) },
        { class: 'b', participants: 3, mean: 5, sd: 1, shapiroP: expect.closeTo(1, 6) },
      ],
      contrasts: [
        { class: 'b', against: 'a', test: 'welch', statistic, cohenD: 3, pValue, holmP: pValue, fdrP: pValue },
      ],
    });
  });

  it.each([
    ['skewed', [10, 10.1, 10.2, 10.3, 99]],
    ['constant', times(5, 10)],
  ])('is ranked where a side is %s', (_, values) => {
    const [contrast] = described([bell(5), values]).contrasts;
    expect(contrast).toMatchObject({ test: 'mann-whitney', statistic: 25, pValue: close(2 / 252) });
  });

  it('sets each of three classes against the rest', () => {
    expect(
      described([
        [1, 2],
        [3, 4],
        [5, 6],
      ]).contrasts,
    ).toMatchObject([
      { class: 'a', against: null, statistic: 0 },
      { class: 'b', against: null, statistic: 4 },
      { class: 'c', against: null, statistic: 8 },
    ]);
  });

  it('is not tested where it is constant, however many rows each person has', () => {
    const participants = [0, 1, 2, 3, ...[4, 5, 6, 7].flatMap((person) => times(3, person))];
    expect(described([times(4, 0.1), times(12, 0.1)], participants).contrasts).toMatchObject([
      { test: null, holmP: null },
    ]);
  });
});

describe('a class that varies within people', () => {
  it('pairs those who have both', () => {
    const [contrast] = described(
      [
        [10, 20, 30, 500],
        [11, 22, 33, -500],
      ],
      [0, 1, 2, 3, 0, 1, 2, 4],
    ).contrasts;
    expect(contrast).toMatchObject({ test: 'paired-t', statistic: close(2 * Math.sqrt(3)) });
  });

  it('ranks differences that are skewed', () => {
    const [contrast] = described([times(5, 0), [1, 2, 3, 4, 900]], [0, 1, 2, 3, 4, 0, 1, 2, 3, 4]).contrasts;
    expect(contrast).toMatchObject({ test: 'wilcoxon', statistic: 15, pValue: close(2 / 32) });
  });

  it('leaves out those who have both where they are the fewer', () => {
    const [contrast] = described(
      [
        [1, 2, 3, 500],
        [4, 5, 6, -500],
      ],
      [0, 1, 2, 9, 3, 4, 5, 9],
    ).contrasts;
    expect(contrast).toMatchObject({ test: 'welch', cohenD: 3 });
  });

  it('pairs the fewer where all the others are on one side', () => {
    const [contrast] = described(
      [
        [10, 20, 30, 1, 1, 1, 1],
        [11, 22, 33],
      ],
      [0, 1, 2, 3, 4, 5, 6, 0, 1, 2],
    ).contrasts;
    expect(contrast.test).toBe('paired-t');
  });
});

describe('a text feature', () => {
  it("takes each person's commonest value, and names none", () => {
    const row = described([['right', ...times(5, 'left')], times(4, 'right')], [0, 0, 0, 1, 2, 3, 4, 5, 6, 7]);
    expect(row.classes[0]).toEqual({ class: 'a', participants: 4, mean: null, sd: null, shapiroP: null });
    expect(row.contrasts).toMatchObject([{ class: null, against: null, test: 'fisher', pValue: close(2 / 70) }]);
    expect(JSON.stringify(row)).not.toMatch(/left|right/);
  });

  it('has one test over all classes, without those who are in several', () => {
    const participants = [...Array(18).keys(), 0];
    const [contrast] = described([times(7, 'p'), times(6, 'q'), times(6, 'r')], participants).contrasts;
    // A perfect association of 17 people in a 3 × 3 table.
    expect(contrast).toMatchObject({ test: 'chi-square', statistic: close(2 * 17) });
  });

  it('makes nothing of one rare value in a small class', () => {
    const [contrast] = described([
      [...times(40, 'p'), ...times(40, 'q')],
      ['p', 'q', 'rare'],
    ]).contrasts;
    expect(contrast.pValue).toBeGreaterThan(0.5);
  });
});

it('adjusts over the whole table, without what was not tested', () => {
  const features = { x: [1, 1, 1, 2, 2, 2], same: times(6, 1), text: [...'pppqqq'], y: [1, 1, 2, 1, 1, 2] };
  const rows = describeGroups(tableWith(features, { classes: [0, 0, 0, 1, 1, 1] }), ['a', 'b']);
  const separated = { pValue: close(0.1), holmP: close(0.3), fdrP: close(0.15) };
  expect(rows.map((row) => row.contrasts[0])).toMatchObject([separated, { fdrP: null }, separated, { holmP: 1 }]);
});

it('finds about one feature in twenty in noise, where people have many similar rows', () => {
  const random = createRandom(1);
  const participants = [...Array(150).keys()].map((row) => row % 30);
  const noise = () => {
    const traits = Array.from({ length: 30 }, random.normal);
    return participants.map((person) => traits[person] + 0.2 * random.normal());
  };
  const features = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`x${i}`, noise()]));
  const table = tableWith(features, { participants, classes: participants.map((person) => person % 2) });
  const found = describeGroups(table, ['a', 'b']).filter((row) => row.contrasts[0].pValue! < 0.05);
  expect(found.length).toBeGreaterThan(5);
  expect(found.length).toBeLessThan(27);
});

it('survives JSON, whatever the table', () => {
  const row = fc.tuple(fc.constantFrom(null, 0, 1, 0.1, 1e200), fc.constantFrom(null, 'p', 'q'), fc.nat(2), fc.nat(5));
  const property = fc.property(fc.array(row, { maxLength: 20 }), (rows) => {
    const table = tableWith(
      { x: rows.map((cells) => cells[0]), text: rows.map((cells) => cells[1]) },
      { classes: rows.map((cells) => cells[2]), participants: rows.map((cells) => cells[3]) },
    );
    const result = describeGroups(table, NAMES);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
