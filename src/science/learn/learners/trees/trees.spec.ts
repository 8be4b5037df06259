import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { indexOfLargest, mean, sum } from '../../../stats/descriptive.js';
import { createRandom } from '../../../stats/random.js';
import { defaultsOf, type Settings } from '../../settings.js';
import type { Learner, TrainingSet } from '../learner.js';
import { inputsOf, probabilitiesBy, trainingOf } from '../spec-support.js';
import { adaboost } from './adaboost.js';
import { forest } from './forest.js';
import type { StoredTrees } from './stored-trees.js';
import { tree } from './tree.js';

const CART = { criterion: 'gini', minLeafRows: 1, pruning: 'none' };

const fit = (learner: Learner, training: TrainingSet, settings: Settings = {}) =>
  learner.fit(training, createRandom(1), { ...defaultsOf(learner.settings), ...settings }) as StoredTrees;
const column = (values: number[]) => values.map((value) => [value]);
const upTo = (length: number) => [...Array(length).keys()];
const closeTo = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits));
const weighed = (training: TrainingSet, weights: number[]) => ({ ...training, weights: Float64Array.from(weights) });
const classesBy = (learner: Learner, training: TrainingSet, settings: Settings = {}) =>
  probabilitiesBy(learner, training, training.inputs, settings).map(indexOfLargest);

/** The first column shifts with the class by so many SDs, and the other four are noise. */
function noisy(rowCount: number, shift: number, seed: number): TrainingSet {
  const random = createRandom(seed);
  const classes = upTo(rowCount).map((row) => row % 2);
  return trainingOf(
    classes.map((k) => upTo(5).map((at) => random.normal() + (at === 0 ? k * shift : 0))),
    classes,
  );
}

describe.each<[string, Learner]>([
  ['tree', tree],
  ['forest', forest],
  ['adaboost', adaboost],
])('%s', (_, learner) => {
  it('answers with the weighted shares of the classes when no feature varies', () => {
    const classes = upTo(300).map((row) => row % 3);
    const training = weighed(
      trainingOf(column(classes.map(() => 7)), classes),
      classes.map((k) => [1.5, 0.9, 0.6][k]),
    );
    expect(probabilitiesBy(learner, training, inputsOf([[7]]))).toEqual([closeTo([0.5, 0.3, 0.2], 2)]);
  });

  it('is sure, but not certain, of classes that lie apart', () => {
    const training = noisy(40, 100, 1);
    const [[first, second]] = probabilitiesBy(learner, training, inputsOf([[0, 0, 0, 0, 0]]));
    expect(first).toBeGreaterThan(0.8);
    expect(second).toBeGreaterThan(0.005);
  });

  it('comes near the best possible accuracy on thousands of rows', () => {
    const test = noisy(2000, 2, 2);
    const predicted = probabilitiesBy(learner, noisy(2500, 2, 1), test.inputs).map(indexOfLargest);
    // Means 2 SDs apart allow Φ(1) = 0.841.
    expect(mean(predicted.map((k, row) => Number(k === test.classOfRow[row])))).toBeGreaterThan(0.81);
  });

  it('survives JSON and gives probabilities, whatever the values and weights', () => {
    const value = fc.constantFrom(-1e308, -1, -5e-324, -0, 0, 5e-324, 1, 1 + Number.EPSILON, 1e308);
    const row = fc.record({ values: fc.tuple(value, value), weight: fc.constantFrom(1e-6, 0.3, 1, 50) });
    const property = fc.property(fc.array(row, { minLength: 3, maxLength: 30 }), (rows) => {
      const training = weighed(
        trainingOf(
          rows.map(({ values }) => values),
          rows.map((_, at) => at % 3),
        ),
        rows.map(({ weight }) => weight),
      );
      const state = fit(learner, training, learner === tree ? CART : {});
      expect(JSON.parse(JSON.stringify(state))).toEqual(state);
      expect(sum(learner.predict(state, training.inputs))).toBeCloseTo(rows.length, 9);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe('tree', () => {
  const IMPURITIES = {
    gini: (shares: number[]) => 1 - sum(shares.map((share) => share * share)),
    entropy: (shares: number[]) => -sum(shares.map((share) => share && share * Math.log(share))),
  };

  it.each(['gini', 'entropy'] as const)('makes the best cut by %s, among tied values and weights', (criterion) => {
    const level = fc.integer({ min: 0, max: 4 });
    const anyRow = fc.record({ values: fc.tuple(level, level), weight: fc.constantFrom(0.1, 1, 2.7), k: fc.nat(2) });
    const anyRows = fc.array(anyRow, { minLength: 4, maxLength: 60, size: 'max' });
    const property = fc.property(anyRows, fc.integer({ min: 1, max: 4 }), (rows, minLeafRows) => {
      const impurityOf = (side: typeof rows) => {
        const totals = [0, 1, 2].map((k) => sum(side.map((row) => (row.k === k ? row.weight : 0))));
        if (side.length < minLeafRows) return Infinity;
        return sum(totals) * IMPURITIES[criterion](totals.map((total) => total / sum(totals)));
      };
      const impurityAfter = (at: number, threshold: number) =>
        impurityOf(rows.filter(({ values }) => values[at] <= threshold)) +
        impurityOf(rows.filter(({ values }) => values[at] > threshold));
      const least = Math.min(...[0, 1].flatMap((at) => upTo(4).map((threshold) => impurityAfter(at, threshold))));
      fc.pre(impurityOf(rows) > 0);

      const training = trainingOf(
        rows.map(({ values }) => values),
        rows.map(({ k }) => k),
      );
      const weights = rows.map(({ weight }) => weight);
      const settings = { ...CART, criterion, minLeafRows, maxDepth: 1 };
      const { columns, thresholds } = fit(tree, weighed(training, weights), settings);
      expect(columns).toHaveLength(least === Infinity ? 0 : 1);
      if (least < Infinity) expect(impurityAfter(columns[0], thresholds[0])).toBeCloseTo(least, 9);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('cuts midway, and between neighbouring doubles too', () => {
    expect(fit(tree, trainingOf(column([1, 2, 6, 7]), [0, 0, 1, 1])).thresholds).toEqual([4]);
    const neighbours = trainingOf(column([1 + Number.EPSILON, 1 + 2 * Number.EPSILON]), [0, 1]);
    expect(classesBy(tree, neighbours, CART)).toEqual([0, 1]);
  });

  it('adds one row to each leaf, shared as the classes are', () => {
    const training = trainingOf(column([0, 0, 0, 0, 0, 0, 1, 1]), [0, 0, 0, 0, 0, 0, 1, 1]);
    expect(probabilitiesBy(tree, training, inputsOf([[1]]))).toEqual([closeTo([0.75 / 3, 2.25 / 3], 12)]);
  });

  it('as CART, gets past a first cut that gains nothing', () => {
    const corners = upTo(4).map((row) => [row & 1, row >> 1]);
    expect(classesBy(tree, trainingOf(corners, [0, 1, 1, 0]), CART)).toEqual([0, 1, 1, 0]);
  });

  it('by gain ratio, prefers a lopsided cut only if it gains at least the average', () => {
    // Of 100 rows a class, the columns mark 80 and 20, 42 and 0, and 60 and 40. They gain 0.278, 0.251 and 0.029 bits.
    const classes = upTo(200).map((row) => row % 2);
    const marking = (...marks: number[][]) =>
      trainingOf(
        classes.map((k, row) => marks.map((counts) => Number(row >> 1 < counts[k]))),
        classes,
      );
    const [even, lopsided, weak] = [
      [80, 20],
      [42, 0],
      [60, 40],
    ];
    const rootOf = (training: TrainingSet, criterion: string) => fit(tree, training, { criterion }).columns[0];
    expect(rootOf(marking(even, lopsided, weak), 'entropy')).toBe(0);
    expect(rootOf(marking(even, lopsided, weak), 'gain-ratio')).toBe(1);
    expect(rootOf(marking(even, lopsided), 'gain-ratio')).toBe(0);
  });

  it('by gain ratio, declines a cut that is no better than the best of so many would be by chance', () => {
    // The best cut gains less than a nat, while naming one of its 37 candidates costs 3.6.
    const alternating = trainingOf(
      column(upTo(40)),
      upTo(40).map((row) => row % 2),
    );
    expect(fit(tree, alternating, { pruning: 'none' }).columns).toEqual([]);
  });

  it('prunes the subtree that Quinlan prunes, with leaves of 6, 9 and 1 rows', () => {
    const values = upTo(16).map((row) => (row < 6 ? 0 : row === 6 ? 1 : 2));
    const classes = values.map((value) => value % 2);
    expect(fit(tree, trainingOf(column(values), classes), CART).columns).toHaveLength(2);
    expect(fit(tree, trainingOf(column(values), classes), { ...CART, pruning: 'pessimistic' }).columns).toEqual([]);
  });

  it('stops at its depth where each cut peels off one row', () => {
    const alternating = trainingOf(
      column(upTo(900)),
      upTo(900).map((row) => row % 2),
    );
    expect(fit(tree, alternating, { ...CART, maxDepth: 100 }).columns).toHaveLength(100);
  });

  it('finds a rare class that its sample misses, among more rows than 16 bits can rank', () => {
    const classes = upTo(70_000).map((row) => Number(row >= 69_998));
    expect(fit(tree, trainingOf(column(upTo(70_000)), classes), { rowsPerSplit: 50 }).thresholds).toEqual([69_997.5]);
  });

  it('fits every row, though it cuts large nodes by a sample', () => {
    const training = noisy(600, 1, 1);
    expect(classesBy(tree, training, { ...CART, rowsPerSplit: 50, maxDepth: 100 })).toEqual([...training.classOfRow]);
  });

  it('places a threshold by all the rows, though a sample chose the column', () => {
    const classes = upTo(2000).map((row) => Number(row > 777));
    expect(fit(tree, trainingOf(column(upTo(2000)), classes), { rowsPerSplit: 50 }).thresholds).toEqual([777.5]);
  });

  it('samples by weight', () => {
    // The first column tells the classes of the many light rows, and the second those of the few heavy ones.
    const classes = upTo(1000).map((row) => row % 2);
    const rows = classes.map((k, row) => (row < 100 ? [0, k] : [k, 0]));
    const training = weighed(
      trainingOf(rows, classes),
      classes.map((_, row) => (row < 100 ? 9.1 : 0.1)),
    );
    expect(fit(tree, training, { ...CART, rowsPerSplit: 50 }).columns[0]).toBe(1);
  });
});

describe('forest', () => {
  it('draws further columns where those drawn are constant', () => {
    const classes = upTo(40).map((row) => row % 2);
    const rows = classes.map((k) => [...Array<number>(99).fill(0), k]);
    const [[first]] = probabilitiesBy(forest, trainingOf(rows, classes), inputsOf([rows[0]]));
    expect(first).toBeCloseTo(100.5 / 101, 12);
  });

  it('tries the square root of the columns at a split, times the factor', () => {
    const shareOfBestRoots = (featureFactor: number) => {
      const { roots, columns } = fit(forest, noisy(40, 100, 1), { trees: 500, featureFactor });
      return roots.filter((root) => columns[root] === 0).length / 500;
    };
    expect([1, 2].map((factor) => Math.round(5 * shareOfBestRoots(factor)))).toEqual([2, 4]);
  });

  it('sends each training row the way that its thresholds say, though it cuts large nodes by a sample', () => {
    // Sampled rows lie about 40 apart, so the first cut misses the border and those under it must find it.
    const classes = upTo(2000).map((row) => Number(row > 777));
    const probabilities = probabilitiesBy(forest, trainingOf(column(upTo(2000)), classes), inputsOf([[770], [785]]), {
      rowsPerSplit: 50,
    });
    expect(probabilities.map(([, second]) => second)).toEqual(closeTo([0, 1], 1));
  });

  it('keeps each leaf to its share of the rows', () => {
    const splits = fit(forest, noisy(400, 0, 1), { trees: 10, minLeafShare: 0.1 }).columns.length;
    expect(splits).toBeGreaterThan(10);
    expect(splits).toBeLessThan(10 * 10);
  });
});

describe('adaboost', () => {
  it("gives each stump SAMME's say", () => {
    // The first stump misses the two rows of class 2, so they weigh 7 each, and the second misses class 1's 3 of 21.
    const classes = [0, 0, 0, 0, 1, 1, 1, 2, 2];
    const { leaves } = fit(adaboost, trainingOf(column(classes), classes), { rounds: 2 });
    const [first, second] = new Set(leaves.filter((say) => say > 0));
    expect(second / first).toBeCloseTo(Math.log((2 * 18) / 3) / Math.log((2 * 7) / 2), 12);
  });

  it('stops at a faultless stump, as sure as the rule of succession allows', () => {
    const classes = upTo(20).map((row) => row % 2);
    const training = trainingOf(column(classes), classes);
    expect(fit(adaboost, training).roots).toHaveLength(1);
    expect(probabilitiesBy(adaboost, training, inputsOf([[1]]))).toEqual([closeTo([1 / 12, 11 / 12], 2)]);
  });

  it('stays finite through the most rounds at the highest rate', () => {
    const training = noisy(30, 1, 1);
    const probabilities = probabilitiesBy(adaboost, training, training.inputs, { rounds: 1000, learningRate: 2 });
    expect(sum(probabilities.flat())).toBeCloseTo(30, 9);
  });
});
