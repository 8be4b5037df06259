import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import writeXlsxFile from 'write-excel-file/node';
import { inspect } from './inspect.js';
import { TABLE_KINDS } from './rows.js';
import { cutInto, damaged, read, sourceOf, toRefusal } from './spec-support.js';

const seed = 20_240_607;

const EVERY_TABLE =
  'participant;task;stimulus;aoi;annotator;value;time;type;x;y;width;height;start;end\r\n' +
  '01;lezen;"één\u{1F600}";w1;A;1;2020-02-19T10:47:43Z;click;1,5;2;3;4;0;10\r\n' +
  '02;lezen;twee;"w;2";B;2;2020-02-19T10:47:44Z;key;1,250;2;3;4;10;20\r\n';

describe('any file', () => {
  const kind = fc.constantFrom(...TABLE_KINDS);

  it('gives the same rows, or the same refusal, wherever its bytes are cut', async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(kind, damaged(Buffer.from(EVERY_TABLE)), sizes, async (holds, bytes, cuts) => {
        const whole = await read(holds, bytes).catch(toRefusal);
        expect(await read(holds, cutInto(bytes, cuts)).catch(toRefusal)).toEqual(whole);
      }),
      { seed, numRuns: 500 },
    );
  });

  it.each(['utf8', 'utf16le'] as const)('reads a row in %s whichever of its bytes ends a block', async (encoding) => {
    const row = 'b,"é\u{1F600}\r\n""x"""\r\nc,end\r\n';
    const blockCharacters = 65_536 / Buffer.byteLength('a', encoding);
    for (let padding = blockCharacters - 50; padding < blockCharacters - 10; padding++) {
      const { rows } = await read(
        'tasks',
        Buffer.from(`\uFEFFtask,prompt\r\na,${'p'.repeat(padding)}\r\n${row}`, encoding),
      );
      expect(rows.slice(1)).toMatchObject([
        { line: 3, task: 'b', prompt: 'é\u{1F600}\n"x"' },
        { line: 5, task: 'c', prompt: 'end' },
      ]);
    }
  });

  it('is read or refused, however it is damaged, and gives only text that can be stored', async () => {
    const workbook = await writeXlsxFile([
      ['participant', 'task'],
      ['01', 1.5],
    ]).toBuffer();
    const files = fc.oneof(
      damaged(Buffer.from(EVERY_TABLE)),
      damaged(Buffer.from(`\uFEFF${EVERY_TABLE}`, 'utf16le'), true),
      damaged(workbook),
      damaged(workbook, true),
      fc.nat(workbook.length).map((length) => workbook.subarray(0, length)),
      fc.uint8Array(),
    );
    await fc.assert(
      fc.asyncProperty(kind, files, async (holds, bytes) => {
        const results = [await read(holds, bytes).catch(toRefusal), await inspect(sourceOf(bytes)).catch(toRefusal)];
        expect(JSON.stringify(results)).not.toMatch(/\\u0000|\\ud[89a-f]/);
      }),
      { seed, numRuns: 1500 },
    );
  });
});
