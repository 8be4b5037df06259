import { describe, expect, it } from '@jest/globals';
import { isIdentityAttribute, parseAttributeDefinitions, typedValue } from './attributes.js';

const definitions = parseAttributeDefinitions({
  Grade: { type: 'number', min: 1, max: 8 },
  sex: ['F', 'm', 3],
  'Wears glasses': 'boolean',
  room: 'text',
  mobile: { type: 'boolean', notIdentity: true },
});

describe('declared attributes', () => {
  it('are spelled out under canonical names, and read the same again', () => {
    expect(definitions).toMatchObject({
      grade: { type: 'number', min: 1, max: 8 },
      sex: { type: 'category', values: ['F', 'm', '3'] },
      wears_glasses: { type: 'boolean' },
    });
    expect(parseAttributeDefinitions(definitions)).toEqual(definitions);
  });

  it.each([
    [['grade'], /^attributes: /],
    [{ grade: 'numbr' }, /attributes.grade.type: .*Did you mean "number"/],
    [{ grade: { type: 'number', mn: 1 } }, /attributes.grade.mn: .*Did you mean "min"/],
    [{ grade: { type: 'text', min: 1 } }, /attributes.grade.min/],
    [{ grade: { type: 'number', min: 2, max: 1 } }, /below `min`/],
    [{ sex: ['f', 'F'] }, /listed twice/],
    [{ 'Age group': 'text', age_group: 'text' }, /declared twice/],
    [{ email: 'text' }, /notIdentity: true/],
    [{ pilot: 'boolean' }, /own column/],
    [Object.fromEntries(Array.from({ length: 501 }, (_, index) => [`q${index}`, 'text'])), /At most 500/],
  ])('are refused with the cause and the place (%#)', (input, message) => {
    expect(() => parseAttributeDefinitions(input)).toThrow(message);
  });

  it.each([
    ['grade', ' 8 ', 8],
    ['sex', 'f', 'F'],
    ['sex', 3, '3'],
    ['wears_glasses', true, 'yes'],
    ['wears_glasses', 'Nee', 'no'],
    ['room', '007', '007'],
    ['room', '1.50', '1.50'],
  ])('store %s %j as %j', (name, given, value) => expect(typedValue(definitions[name], given)).toEqual({ value }));

  it.each([
    ['grade', 0],
    ['grade', 8.5],
    ['grade', true],
    ['sex', 'x'],
    ['wears_glasses', 2],
    ['room', 'a\0'],
  ])('refuse %s %j', (name, given) => expect(typedValue(definitions[name], given)).toHaveProperty('problem'));
});

describe('an attribute', () => {
  it('is an identity by its name or its value, unless declared not to be', () => {
    expect(isIdentityAttribute('Surname', 'x', definitions)).toBe(true);
    expect(isIdentityAttribute('room', 'ann@example.org', definitions)).toBe(true);
    expect(isIdentityAttribute('constructor', '+31 6 1234 5678', definitions)).toBe(true);
    expect(isIdentityAttribute('constructor', 'x', definitions)).toBe(false);
    expect(isIdentityAttribute('Mobile', 'yes', definitions)).toBe(false);
  });
});
