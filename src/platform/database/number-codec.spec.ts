import { deflateSync } from 'node:zlib';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { decodeNumbers, encodeNumbers } from './number-codec.js';

it('gives back every number exactly, short decimals or not', async () => {
  const decimal = fc
    .tuple(fc.integer(), fc.integer({ min: 0, max: 8 }))
    .map(([digits, places]) => digits / 10 ** places);
  const near = fc.integer({ min: -999, max: 999 }).map((tenths) => 1.7e12 + tenths / 10);
  const column = fc.oneof(...[decimal, near, fc.double()].map((value) => fc.array(fc.option(value, { nil: NaN }))));
  const property = fc.asyncProperty(column, async (numbers) => {
    // Adding 0 turns −0 into 0, which is the same number.
    const given = { columns: { x: Float64Array.from(numbers, (number) => number + 0) }, extra: ['note'] };
    expect(await decodeNumbers({ formatVersion: 2, data: await encodeNumbers(given) })).toEqual(given);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

it('reads format 2 as it is laid out', async () => {
  const header = Buffer.from('{"rowCount":3,"columns":[{"name":"x","steps":{"decimals":1,"base":100}}],"extra":null}');
  // A step of 2 is coded as 4, a missing value as ffffffff, and a step of −1 as 1.
  const body = Buffer.from('04ff01' + '00ff00'.repeat(3), 'hex');
  const data = deflateSync(Buffer.concat([Buffer.of(header.length, 0, 0, 0), header, body]));
  expect([...(await decodeNumbers({ formatVersion: 2, data })).columns.x]).toEqual([10.2, NaN, 10.1]);
});
