import { expect, it } from '@jest/globals';
import { indexOfLargest } from '../../stats/descriptive.js';
import { createRandom } from '../../stats/random.js';
import { defaultsOf } from '../settings.js';
import { throughStorage } from '../spec-support.js';
import { fitTypes, withTypes } from './branched-forest-types.js';
import { branchedForest } from './branched-forest.js';
import { inputsOf, probabilitiesBy, trainingOf } from './spec-support.js';

// Thirty people of two types see eight adverts each. One type notices those on the left, and the other those on the right.
const random = createRandom(3);
const rowOf = (type: number, side: number, noise = 0): number[] => [2 * type - 1 + noise, 1 - type, type, side];
const seen = Array.from({ length: 30 }, (_, person) => ({ person, noise: 0.1 * random.normal() })).flatMap((own) =>
  Array.from({ length: 8 }, (_, advert) => ({ ...own, type: own.person % 2, side: advert % 2 })),
);
const training = {
  ...trainingOf(
    seen.map(({ type, side, noise }) => rowOf(type, side, noise)),
    seen.map(({ type, side }) => +(type === side)),
  ),
  featureNames: ['score.skill', 'participant.job=pupil', 'participant.job=teacher', 'layout.side'],
  participantOfRow: Int32Array.from(seen, ({ person }) => person),
};
const strangers = inputsOf([rowOf(0, 0), rowOf(0, 1), rowOf(1, 0), rowOf(1, 1)]);

it('gives new people the type of those who are like them', () => {
  const { columnCount, values } = withTypes(strangers, fitTypes(training, 5, createRandom(1)));
  expect(columnCount).toBe(6);
  const first = values[4];
  const added = [0, 1, 2, 3].map((row) => [...values.subarray(6 * row + 4, 6 * row + 6)]);
  expect(added).toEqual([first, first, 1 - first, 1 - first].map((own) => [own, 1 - own]));
});

it('makes types from nothing but attributes and scores', () => {
  const featureNames = ['look.a', 'task.b=pupil', 'task.b=teacher', 'layout.side'];
  expect(fitTypes({ ...training, featureNames }, 5, createRandom(1))).toBeNull();
});

it('counts a person once, however many rows they have', () => {
  const participantOfRow = training.participantOfRow.map((person) => person % 2);
  expect(fitTypes({ ...training, participantOfRow }, 5, createRandom(1))).toBeNull();
});

it('learns what each type notices, and answers the same once stored', () => {
  const state = branchedForest.fit(training, createRandom(1), defaultsOf(branchedForest.settings));
  expect(state.types?.count).toBe(2);
  expect(state.branches.length).toBeGreaterThan(1);
  const probabilities = branchedForest.predict(state, strangers);
  expect([0, 2, 4, 6].map((at) => indexOfLargest(probabilities.subarray(at, at + 2)))).toEqual([1, 0, 0, 1]);
  expect(branchedForest.predict(throughStorage(state), strangers)).toEqual(probabilities);
});

it('is sure, but not certain, in a branch of one class', () => {
  const pure = { ...training, classOfRow: Int32Array.from(seen, ({ side }) => side) };
  const [[first, second]] = probabilitiesBy(branchedForest, pure, strangers);
  expect(first).toBeGreaterThan(0.9);
  expect(second).toBeGreaterThan(0);
});
