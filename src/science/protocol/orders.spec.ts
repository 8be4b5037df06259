import { describe, expect, it } from '@jest/globals';
import { groupBy } from '../collections.js';
import { balancedLatinSquare } from './orders.js';

const counts = (keys: string[]) => [...groupBy(keys, String).values()].map(({ length }) => length);

describe('a balanced Latin square', () => {
  it.each([1, 2, 3, 4, 5, 6, 7, 12])('of %i has each task equally often in each place and after each other', (size) => {
    const rows = balancedLatinSquare(size);
    const times = size % 2 ? 2 : 1;
    expect(rows.map((row) => row.toSorted((a, b) => a - b))).toEqual(Array(size * times).fill([...Array(size).keys()]));
    const places = rows.flatMap((row) => row.map((task, place) => `${task} at ${place}`));
    expect(counts(places)).toEqual(Array(size * size).fill(times));
    const pairs = rows.flatMap((row) => row.slice(1).map((task, place) => `${task} after ${row[place]}`));
    expect(counts(pairs)).toEqual(Array(size * (size - 1)).fill(times));
  });
});
