import { expect, it } from '@jest/globals';
import { knn } from './knn.js';
import {
  crossPredict,
  inputsOf,
  largestGap,
  probabilitiesBy,
  readReference,
  referenceSplits,
  trainingOf,
} from './spec-support.js';

interface Case {
  dataset: string;
  k: number;
  weights: string;
  proba: number[][];
  tie_dependent_rows: number[];
}

const accuracies = JSON.parse(readReference('cv_accuracy.json'));
const cases: Case[] = JSON.parse(readReference('knn.json'));
const splitsOf = Object.fromEntries(Object.keys(accuracies).map((name) => [name, referenceSplits(name)]));

it.each(cases)('matches scikit-learn on $dataset with $k $weights votes', ({ dataset, k, weights, ...expected }) => {
  const [{ training, test, testRows }] = splitsOf[dataset];
  const untied = (rows: number[][]) => rows.filter((_, i) => !expected.tie_dependent_rows.includes(testRows[i])).flat();
  const probabilities = probabilitiesBy(knn, training, test, { neighbours: k, votes: weights });
  expect(largestGap(untied(probabilities), untied(expected.proba))).toBeLessThan(1e-9);
});

it.each(Object.keys(accuracies))('predicts as scikit-learn does over the ten folds of %s', (dataset) => {
  expect(crossPredict(knn, splitsOf[dataset]).classes.join('')).toBe(accuracies[dataset].knn5.predictions);
});

const secondClassAt = (x: number, xs: number[], classes: number[], settings = {}, weights = xs.map(() => 1)) => {
  const training = {
    ...trainingOf(
      xs.map((value) => [value]),
      classes,
    ),
    weights: Float64Array.from(weights),
  };
  return probabilitiesBy(knn, training, inputsOf([[x]]), settings)[0][1];
};

it('shares the last places among all the rows that tie for them', () => {
  // One place is taken, and four rows share the other two.
  expect(secondClassAt(0, [0.5, 1, 1, -1, -1, 2], [0, 0, 1, 1, 1, 1], { neighbours: 3 })).toBeCloseTo(1.5 / 3, 12);
});

it('sees a tie that rounding has broken', () => {
  expect(secondClassAt(0.2, [0.1, 0.3], [0, 1], { neighbours: 1 })).toBe(0.5);
});

it('multiplies votes by the weights, and uses every row when there are too few', () => {
  expect(secondClassAt(0, [1, 2], [0, 1], {}, [0.5, 1.5])).toBe(0.75);
  expect(secondClassAt(0, [1, 2], [0, 1], { votes: 'distance' }, [0.5, 1.5])).toBeCloseTo(0.75 / 1.25, 12);
});

it('lets exact matches alone vote by distance', () => {
  expect(secondClassAt(1, [1, 1, 1, 1.001, 2], [0, 1, 1, 0, 0], { votes: 'distance' })).toBeCloseTo(2 / 3, 12);
});
