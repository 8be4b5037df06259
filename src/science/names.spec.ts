import { expect, it } from '@jest/globals';
import { canonicalName, didYouMean } from './names.js';

it.each(['Age Group', ' age-group ', 'AGE_GROUP', 'age\u00a0group'])('spells %j as age_group', (header) => {
  expect(canonicalName(header)).toBe('age_group');
});

it('suggests a name only when one is near', () => {
  expect(didYouMean('partcipants', ['participants', 'tasks'])).toBe(' Did you mean "participants"?');
  expect(didYouMean('colour', ['participants', 'tasks'])).toBe('');
});
