import { expect, it } from '@jest/globals';
import { goldOf } from './gold.js';

it.each([
  ['x', null, 'unanimous', 'x', 'unanimous'],
  ['xx', null, 'majority', 'x', 'unanimous'],
  ['xx', 'y', 'unanimous', 'y', 'adjudicated'],
  ['yxx', null, 'unanimous', null, 'disputed'],
  ['yxx', null, 'majority', 'x', 'majority'],
  ['xxyz', null, 'majority', null, 'disputed'],
  ['', null, 'majority', null, 'disputed'],
])('makes of "%s", adjudicated as %s, under the %s rule: %s', (values, adjudicated, rule, value, basis) => {
  expect(goldOf({ values: [...values], adjudicated, rule })).toEqual({ value, basis });
});
