import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import type { ByteSource } from '../../byte-source.js';
import { toRefusal } from '../../spec-support.js';
import { collect, EXPORTS } from './spec-support.js';

const seed = 20_240_607;

const insertion = fc.oneof(
  fc
    .constantFrom('', '"', ',', '.', '\n', '\t', '\0', '-', 'e999', 'E+18', 'null', '[', '{')
    .map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 4 }),
);

function damaged(text: string): fc.Arbitrary<Buffer> {
  const original = Buffer.from(text);
  const edit = fc.tuple(fc.nat(original.length), fc.nat(12), insertion);
  return fc
    .tuple(fc.array(edit, { maxLength: 4 }), fc.option(fc.nat(original.length), { freq: 2 }))
    .map(([edits, end]) =>
      edits
        .reduce(
          (bytes, [at, cut, put]) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]),
          original,
        )
        .subarray(0, end ?? undefined),
    );
}

function cutInto(bytes: Uint8Array, sizes: number[]): ByteSource {
  return {
    async *open() {
      for (let at = 0, turn = 0; at < bytes.length; turn++)
        yield bytes.subarray(at, (at += sizes[turn % sizes.length]));
    },
  };
}

describe.each(Object.entries(EXPORTS))('%s', (_, text) => {
  it('is read or refused when damaged, and writes only times that are numbers and whole positions', async () => {
    const property = fc.asyncProperty(damaged(text), async (bytes) => {
      const result = await collect(bytes).catch(toRefusal);
      if (!('samples' in result)) return;
      for (const { timeMs } of [...result.samples, ...result.events]) expect(Number.isFinite(timeMs)).toBe(true);
      for (const [x, y] of result.samples.flatMap(({ left, right, cyclopean }) =>
        [left, right, cyclopean].filter((eye) => !!eye),
      )) {
        expect(Number.isNaN(x)).toBe(Number.isNaN(y));
      }
    });
    await fc.assert(property, { seed, numRuns: 100 });
  });

  it('gives the same wherever its bytes are cut', async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(damaged(text), sizes, async (bytes, cuts) => {
      expect(await collect(cutInto(bytes, cuts)).catch(toRefusal)).toEqual(await collect(bytes).catch(toRefusal));
    });
    await fc.assert(property, { seed, numRuns: 15 });
  });
});
