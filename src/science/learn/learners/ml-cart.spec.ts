import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { DecisionTreeClassifier } from 'ml-cart';
import { sum } from '../../stats/descriptive.js';
import { createRandom } from '../../stats/random.js';
import { datasetOf, modelOf, predictOne as predict } from '../spec-support.js';
import { mlCart } from './ml-cart.js';

const procedure = { learners: ['ml-cart'] };

it('finds a split among tied values that the package alone misses', () => {
  // The feature is the class in all rows but the last.
  const rows = Array.from({ length: 20 }, (_, i) => ({
    participant: i,
    values: [i < 10 ? 1 : 0],
    classIndex: i < 10 || i === 19 ? 1 : 0,
  }));
  const alone = new DecisionTreeClassifier({ maxDepth: 6, minNumSamples: 3, gainThreshold: 0.01 });
  alone.train(
    rows.map((row) => row.values),
    rows.map((row) => row.classIndex),
  );
  expect(alone.predict([[0], [1]])).toEqual([1, 1]);

  for (let seed = 0; seed < 30; seed++) {
    const model = modelOf(datasetOf(rows), { ...procedure, seed });
    expect([0, 0.49, 0.51, 1].map((x) => predict(model, [x])[1] > 0.5)).toEqual([false, false, true, true]);
  }
});

it('starts with a split as good as the best that trying every one finds', () => {
  const few = fc.integer({ min: 0, max: 2 });
  const impurity = (rows: number[][]) =>
    rows.length &&
    rows.length - sum([0, 1, 2].map((k) => rows.filter((row) => row[2] === k).length ** 2)) / rows.length;

  const property = fc.property(fc.array(fc.tuple(few, few, few), { minLength: 6, maxLength: 30 }), (rows) => {
    const after = (column: number, threshold: number) =>
      impurity(rows.filter((row) => row[column] <= threshold)) +
      impurity(rows.filter((row) => row[column] > threshold));
    const { tree } = mlCart.fit(
      {
        inputs: { rowCount: rows.length, columnCount: 2, values: Float64Array.from(rows.flatMap(([x, y]) => [x, y])) },
        featureNames: ['x', 'y'],
        classCount: 3,
        classOfRow: Int32Array.from(rows, (row) => row[2]),
        weights: new Float64Array(rows.length).fill(1),
        participantOfRow: Int32Array.from(rows.keys()),
        recordingOfRow: Int32Array.from(rows.keys()),
      },
      createRandom(1),
    );
    const best = Math.min(after(0, 0.5), after(0, 1.5), after(1, 0.5), after(1, 1.5));
    expect('column' in tree ? after(tree.column, tree.threshold) : impurity(rows)).toBeCloseTo(best, 9);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
