import { describe, expect, it } from '@jest/globals';
import { sum } from '../../stats/descriptive.js';
import { createRandom, type Random } from '../../stats/random.js';
import type { Value } from '../../values.js';
import { findUserTypes, type UserTypes } from './user-types.js';

type Person = (random: Random, person: number) => Value[];

const times = <Item>(length: number, make: (i: number) => Item): Item[] => Array.from({ length }, (_, i) => make(i));
const rating = (leaning: number): number => Math.max(1, Math.min(5, Math.round(leaning)));

function typesOf(count: number, personOf: Person, weighted = false, maxTypes = 5): UserTypes {
  const random = createRandom(7);
  const people = times(count, (person) => ({ values: personOf(random, person) }));
  const attributes = people[0]?.values.map((_, i) => `a${i}`) ?? [];
  return findUserTypes(people, attributes, { weighted, maxTypes, seed: 1 });
}

describe('the number of types', () => {
  it.each<[string, number, Person]>([
    ['one number', 2, (random, i) => [8 * (i % 2) + random.normal()]],
    ['numbers in unlike units', 3, (random, i) => times(3, (j) => 100 ** j * (8 * +(i % 3 === j) + random.normal()))],
    ['the corners of a square', 4, (random, i) => [i % 2, (i >> 1) % 2].map((side) => 10 * side + random.normal())],
    ['ratings', 2, (random, i) => times(4, () => rating(1.5 + 3 * (i % 2) + 0.5 * random.normal()))],
    ['categories', 3, (_, i) => times(3, () => 'abc'[i % 3])],
  ])('is that planted in %s', (_, planted, personOf) => {
    expect(typesOf(48, personOf).typeOfPerson).toEqual(times(48, (i) => (i % planted) + 1));
  });

  it.each<[string, Person]>([
    ['normal numbers', (random) => times(3, () => random.normal())],
    ['skewed numbers', (random) => times(2, () => Math.exp(random.normal()))],
    ['ratings with gaps', (random) => times(2, () => (random.next() < 0.1 ? null : 1 + random.int(5)))],
    ['unrelated categories', (random) => [2, 3, 2].map((choices) => 'abc'[random.int(choices)])],
    ['one category', (_, i) => ['ab'[i % 2]]],
    ['one long cloud', (random) => [random.normal()].flatMap((z) => times(3, () => z + 0.4 * random.normal()))],
  ])('is 1 in %s', (_, personOf) => {
    expect(typesOf(48, personOf).count).toBe(1);
  });

  it('stays within the limit', () => {
    const { gaps } = typesOf(30, (_, i) => times(3, () => 'abc'[i % 3]), false, 2);
    expect(gaps.map(({ k }) => k)).toEqual([1, 2]);
  });
});

it('describes everyone, past the size of the sample, with the largest type first', () => {
  const found = typesOf(1000, (_, i) => (i < 200 ? [60, 'retired', 1, `id${i}`] : [20, 'student', 1, `id${i}`]));
  expect(found.attributes).toEqual(['a0', 'a1']);
  expect(found.typeOfPerson).toEqual(times(1000, (i) => (i < 200 ? 2 : 1)));
  // Each attribute has a variance of 1. The ages have a mean of 28 and an SD of 16.
  expect(found.gaps.map((gap) => gap.withinSumOfSquares)).toEqual([expect.closeTo(2000), expect.closeTo(0)]);
  const unweighted = { group: null, weight: null };
  expect(found.types[1]).toEqual({
    type: 2,
    participants: 200,
    profile: [
      { attribute: 'a0', mean: 60, standardised: 2, commonest: null, share: null, ...unweighted },
      { attribute: 'a1', mean: null, standardised: null, commonest: 'retired', share: 1, ...unweighted },
    ],
    groupWeights: [],
  });
});

describe('weights', () => {
  it('favour the attributes that made the clusters', () => {
    const personOf: Person = (random, i) => [
      ...times(3, () => 8 * (i % 2) + random.normal()),
      random.normal(),
      random.next(),
      i % 5 ? null : random.normal(),
    ];
    const { types } = typesOf(80, personOf, true, 3);
    expect(types).toHaveLength(2);
    for (const { profile, groupWeights } of types) {
      const weights = profile.map(({ weight }) => weight!);
      expect(Math.min(...weights.slice(0, 3))).toBeGreaterThan(2 * Math.max(...weights.slice(3)));
      expect(sum(weights)).toBeCloseTo(1, 12);
      for (const { group, weight } of groupWeights) {
        expect(sum(weights.filter((_, i) => profile[i].group === group))).toBeCloseTo(weight, 12);
      }
    }
  });

  it('are grouped by distribution', () => {
    const personOf: Person = (random, i) => [
      random.normal(),
      random.next(),
      -Math.log(1 - random.next()),
      i % 2,
      'ab'[i % 2],
    ];
    const groups = typesOf(400, personOf, true, 1).types[0].profile.map(({ group }) => group);
    expect(groups).toEqual(['normal', 'uniform', 'exponential', 'binary', 'categorical']);
  });
});

it.each([0, 1, 2, 7])('gives plain data for %i people with awkward values', (count) => {
  for (const weighted of [false, true]) {
    const found = typesOf(
      count,
      (_, i) => [i, null, 1e308 * (i % 2), i % 2 ? 'a' : 3, ...times(8, (j) => (i * j) % 5)],
      weighted,
    );
    expect(sum(found.types.map(({ participants }) => participants))).toBe(count);
    expect(JSON.parse(JSON.stringify(found))).toEqual(found);
  }
});
