import { expect, it } from '@jest/globals';
import { clicks } from './clicks.js';
import { inputsOf, probabilitiesBy, trainingOf } from './spec-support.js';

// The first column gives the class away. Three in four clicked rows, and one in four others, are of the second class.
const classes = Array.from({ length: 800 }, (_, i) => +(i % 2 === 1 ? i % 8 !== 1 : i % 8 === 0));
const training = trainingOf(
  classes.map((k, i) => [k, i % 2]),
  classes,
);
const asked = inputsOf([
  [1, 0],
  [0, 1],
]);

it('learns from clicks and from nothing else', () => {
  const probabilities = probabilitiesBy(clicks, { ...training, featureNames: ['x', 'cursor.clicked'] }, asked);
  expect(probabilities.map(([, second]) => second)).toEqual([expect.closeTo(0.25, 1.5), expect.closeTo(0.75, 1.5)]);
});

it('answers with the weighted shares of the classes where there are no clicks', () => {
  const weights = Float64Array.from(classes, (k) => (k ? 1.5 : 0.5));
  expect(probabilitiesBy(clicks, { ...training, weights }, asked)[1]).toEqual([0.25, 0.75]);
});
