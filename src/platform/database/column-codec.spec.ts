import { deflateSync } from 'node:zlib';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { decodeColumns, encodeColumns } from './column-codec.js';

it('gives back every number and text exactly', () => {
  const row = fc.record(
    { x: fc.option(fc.double({ noNaN: true })), note: fc.option(fc.string({ unit: 'grapheme' })) },
    { noNullPrototype: true },
  );
  const property = fc.property(fc.array(row), (rows) => {
    const data = encodeColumns({ x: 'number', note: 'text' }, rows);
    expect(decodeColumns({ formatVersion: 1, data })).toEqual(rows);
  });
  fc.assert(property, { seed: 1 });
});

it('reads format 1 as it is laid out', () => {
  const header = Buffer.from('{"rowCount":2,"columns":[{"name":"x"},{"name":"on","dictionary":["a","b"]}]}');
  // As doubles, 1 is 3ff0…, 2 is 4000… and NaN is 7ff8…
  const columns = Buffer.from(`${'00'.repeat(12)}00f8407f${'00'.repeat(12)}f0003f00`, 'hex');
  const data = deflateSync(Buffer.concat([Buffer.from([header.length, 0, 0, 0]), header, columns]));
  expect(decodeColumns({ formatVersion: 1, data })).toEqual([
    { x: 2, on: 'b' },
    { x: null, on: 'a' },
  ]);
  expect(() => decodeColumns({ formatVersion: 2, data })).toThrow('Chunk format 2');
});
