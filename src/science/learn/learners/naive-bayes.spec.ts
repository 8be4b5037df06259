import { expect, it } from '@jest/globals';
import { naiveBayes } from './naive-bayes.js';
import {
  crossPredict,
  inputsOf,
  largestGap,
  probabilitiesBy,
  readReference,
  referenceSplits,
  trainingOf,
} from './spec-support.js';

const accuracies = JSON.parse(readReference('cv_accuracy.json'));

it.each<{ dataset: string; proba: number[][] }>(JSON.parse(readReference('gaussian_nb.json')))(
  'matches scikit-learn on $dataset',
  ({ dataset, proba }) => {
    const splits = referenceSplits(dataset, 'raw');
    const [{ training, test }] = splits;
    expect(largestGap(probabilitiesBy(naiveBayes, training, test).flat(), proba.flat())).toBeLessThan(1e-9);
    expect(crossPredict(naiveBayes, splits).classes.join('')).toBe(accuracies[dataset].gaussian_nb.predictions);
  },
);

it('counts a weight as that many copies of the row', () => {
  const weighted = { ...trainingOf([[-2], [1], [0], [3]], [0, 0, 1, 1]), weights: Float64Array.of(3, 1, 1, 2) };
  const copied = trainingOf([[-2], [-2], [-2], [1], [0], [3], [3]], [0, 0, 0, 0, 1, 1, 1]);
  const [actual, expected] = [weighted, copied].map((set) => probabilitiesBy(naiveBayes, set, inputsOf([[0.5]]))[0]);
  expect(largestGap(actual, expected)).toBeLessThan(1e-8);
});

it('makes no certainty of a category that one class lacks', () => {
  const training = { ...trainingOf([[0], [0], [0], [0], [1], [1]], [0, 0, 0, 1, 1, 1]), featureNames: ['hand=left'] };
  // By Laplace's rule, the classes have the category with probabilities 1/5 and 3/5.
  const probabilities = probabilitiesBy(naiveBayes, training, inputsOf([[1], [0]]));
  expect(largestGap(probabilities.flat(), [1 / 4, 3 / 4, 2 / 3, 1 / 3])).toBeLessThan(1e-12);
});

it('takes a number for a number, whatever its name', () => {
  const training = trainingOf([[-2], [1], [0], [3]], [0, 0, 1, 1]);
  expect(probabilitiesBy(naiveBayes, { ...training, featureNames: ['a=b'] }, training.inputs)).toEqual(
    probabilitiesBy(naiveBayes, training, training.inputs),
  );
});

it('ignores a column that was constant, however far a new row is from it', () => {
  const training = trainingOf(
    [-2, 1, 0, 3].map((x) => [x, 0]),
    [0, 0, 1, 1],
  );
  const [near, far] = probabilitiesBy(naiveBayes, training, inputsOf([0, 1e6].map((x) => [2, x])));
  expect(far).toEqual(near);
});
