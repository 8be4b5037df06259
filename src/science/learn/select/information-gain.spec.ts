import { expect, it } from '@jest/globals';
import { referenceSplits } from '../learners/spec-support.js';
import { discretise } from './discretise.js';
import { informationGain, meritOf } from './information-gain.js';
import { candidatesOf, planted, selectionBy } from './spec-support.js';

const repeated = <T>(times: number, item: T): T[] => new Array<T>(times).fill(item);

it("gives the gains of Weka's InfoGainAttributeEval on the iris data", () => {
  const splits = referenceSplits('iris', 'raw');
  const rows = splits.flatMap(({ test, testRows }) =>
    testRows.map((_, i) => [...test.values.subarray(4 * i, 4 * i + 4)]),
  );
  const iris = candidatesOf(
    rows,
    splits.flatMap(({ testClasses }) => testClasses),
  );
  // Weka's copy has two rows wrong, and one of them moves the gain of sepal width.
  expect([0, 2, 3].map((feature) => meritOf(iris, feature).gain)).toEqual(
    [0.698, 1.418, 1.378].map((bits) => expect.closeTo(bits, 3)),
  );
});

it('cuts only where the gain pays for the cut', () => {
  // Two pure halves of n rows gain n bits, and cost log₂(places) + log₂ 7 − 2.
  expect(
    discretise([
      [0.4, 0],
      [0, 0.4],
    ]),
  ).toEqual([[0.4, 0.4]]);
  expect(
    discretise([
      [0.41, 0],
      [0, 0.41],
    ]),
  ).toHaveLength(2);
  expect(
    discretise([
      [0.2, 0],
      [0.21, 0],
      [0, 0.41],
    ]),
  ).toHaveLength(1);
});

it('finds a class that lies between the two halves of another', () => {
  const classes = [...repeated(20, 0), ...repeated(40, 1), ...repeated(20, 0)];
  expect(
    meritOf(
      candidatesOf(
        classes.map((_, row) => [row]),
        classes,
      ),
      0,
    ).gain,
  ).toBeCloseTo(1, 12);
});

it('gives a category its gain, with rows in none of its columns as one more value', () => {
  const rows = [...repeated(20, [1, 0]), ...repeated(20, [0, 1]), ...repeated(40, [0, 0])];
  const classes = [...repeated(20, 0), ...repeated(20, 1), ...repeated(20, 0), ...repeated(20, 1)];
  expect(meritOf(candidatesOf(rows, classes, [[0, 1]]), 0).gain).toBeCloseTo(0.5, 12);
});

it('ranks a weak number that is left uncut above a useless one, and above a category of many rare values', () => {
  const classes = Array.from({ length: 24 }, (_, row) => Number(row >= 12));
  const rows = classes.map((k, row) => [
    ...Array.from({ length: 12 }, (_, category) => Number(category === row >> 1)),
    row % 2,
    row % 3 === 0 ? 1 - k : k,
  ]);
  const candidates = candidatesOf(rows, classes, [[...Array(12).keys()], [12], [13]]);
  expect([0, 1, 2].map((feature) => meritOf(candidates, feature).gain)).toEqual([0, 0, 0]);
  expect(selectionBy(informationGain, candidates, { keep: 1 }).kept).toEqual([2]);
});

it('keeps as many as asked, or else all that have a gain and at least the square root of their number', () => {
  const withSignals = (signals: number[]) => planted({ rows: 100, features: 9, classes: 2, signals, shift: 3 }, 1);
  expect(selectionBy(informationGain, withSignals([1, 2, 4, 6, 8])).kept).toEqual([1, 2, 4, 6, 8]);
  expect(selectionBy(informationGain, withSignals([5])).kept).toHaveLength(3);
  expect(selectionBy(informationGain, withSignals([5]), { keep: 1 }).kept).toEqual([5]);
  expect(selectionBy(informationGain, withSignals([5]), { keep: 50 }).kept).toHaveLength(9);
});
