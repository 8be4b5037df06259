import { expect, it } from '@jest/globals';
import type { Value } from '../values.js';
import { buildDataset } from './dataset.js';
import { parseDefinition } from './definition.js';
import { rowValues } from './rows.js';
import { modelOf, predictOne, throughStorage } from './spec-support.js';

const SCHOOL = 'participant.school';

/** Four people from each school. Only those of the second school are in the second class. */
function datasetFor(schools: Value[], declared: string[], input: object = {}) {
  const candidates = [...schools, ...schools, ...schools, ...schools].map((school, person) => ({
    participant: `p${person}`,
    task: 'school',
    attempt: 1,
    disputed: [],
    values: { [SCHOOL]: school, 'participant.second': Number(school === schools[1]) },
  }));
  const definition = parseDefinition({ target: 'participant.second', features: [SCHOOL], ...input }, {});
  return buildDataset(definition, candidates, {}, { categories: new Set(declared) });
}

function predictorFor(...input: Parameters<typeof datasetFor>): (school: Value) => number {
  const model = throughStorage(modelOf(datasetFor(...input)));
  return (school) => predictOne(model, rowValues(model, { task: 'school', values: { [SCHOOL]: school } }))[1];
}

it.each([SCHOOL, 'participant.{task}'])('learns a declared category as one, though it is numbered: %s', (feature) => {
  // No straight line sets 2 apart from both 1 and 3.
  const chance = predictorFor([1, 2, '3'], [SCHOOL], { features: [feature] });
  expect([1, 2, 3].map((school) => chance(school) > 0.5)).toEqual([false, true, false]);
  expect(chance('2')).toBe(chance(2));
  expect(chance(9)).toBe(chance(null));
});

it('keeps the categories 1.1 and 1.10 apart', () => {
  const chance = predictorFor(['1.1', '1.10'], [SCHOOL]);
  expect([chance('1.1') > 0.5, chance('1.10') > 0.5]).toEqual([false, true]);
});

it('takes what is not declared as the number that it spells', () => {
  expect(datasetFor(['1', '2.50'], []).rows.map((row) => row.values[0])).toEqual([1, 2.5, 1, 2.5, 1, 2.5, 1, 2.5]);
  const chance = predictorFor(['1', '2.50'], []);
  expect(chance('2.50')).toBe(chance(2.5));
});

it('takes a declared category with many numbers as a target', () => {
  const input = { target: SCHOOL, features: ['participant.second'] };
  expect(datasetFor([...Array(12).keys()], [SCHOOL], input).classNames).toHaveLength(12);
});
