import { expect, it } from '@jest/globals';
import { isReadable } from './model.js';
import { datasetOf, modelOf, predictOne as predict, throughStorage } from './spec-support.js';

const dataset = datasetOf(
  [
    [1, 'left'],
    [2, 'left'],
    [null, 'a note of my own'],
    [4, 3],
    [6, 3],
    [7, null],
  ].map((values, participant) => ({
    participant,
    values,
    classIndex: Number(participant > 2),
  })),
);
const model = throughStorage(modelOf({ ...dataset, cuts: [5] }, { learners: ['majority', 'logistic'] }));

it('says what it is', () => {
  const { featureNames, classNames } = dataset;
  expect(model).toMatchObject({
    formatVersion: 2,
    learnerVersion: 1,
    learner: 'logistic',
    featureNames,
    classNames,
    cuts: [5],
  });
});

it("holds no participant's code, and no text that only one of them has", () => {
  expect(JSON.stringify(model)).not.toMatch(/person-|my own/);
});

it('takes a missing number as the training mean', () => {
  expect(predict(model, [null, 'left'])).toEqual(predict(model, [4, 'left']));
});

it('takes an unseen category as a missing one', () => {
  expect(predict(model, [2, 'right'])).toEqual(predict(model, [2, null]));
  expect(predict(model, [2, 'left'])).not.toEqual(predict(model, [2, null]));
});

it('takes a number as a category where the feature is one', () => {
  expect(predict(model, [2, 3])[1]).toBeGreaterThan(predict(model, [2, null])[1]);
});

it('refuses text for a number, by name', () => {
  const places = [expect.objectContaining({ field: 'recording.x0' })];
  expect(() => predict(model, ['tall', 'left'])).toThrow(expect.objectContaining({ code: 'invalid-input', places }));
});

it('is not read in another format, or by another version of its learner', () => {
  expect(
    [{}, { formatVersion: 3 }, { learnerVersion: 2 }].map((change) => isReadable({ ...model, ...change })),
  ).toEqual([true, false, false]);
});
