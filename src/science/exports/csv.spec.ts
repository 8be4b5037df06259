import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import Papa from 'papaparse';
import { toCsv } from './csv.js';
import { column, tableOf, textOf } from './spec-support.js';

const COLUMNS = [column('name', 'text'), column('x', 'number')];

describe('toCsv', () => {
  it('writes a constant on every row, and nothing for a missing value', async () => {
    const batches = [
      { rows: 3, cells: ['a', Float64Array.of(1.5, NaN, -2)] },
      { rows: 0, cells: ['b', 1] },
      { rows: 2, cells: [[null, 'c'], NaN] },
    ];
    expect(await textOf(toCsv({ name: 't', columns: COLUMNS, batches }))).toBe('name,x\na,1.5\na,\na,-2\n,\nc,\n');
  });

  it('keeps a spreadsheet from running text, and leaves negative numbers alone', async () => {
    const table = tableOf([column('@x', 'text')], [['=1+1'], ['-1+A1'], ['-1'], [-1]]);
    expect(await textOf(toCsv(table))).toBe(`"'@x"\n"'=1+1"\n"'-1+A1"\n-1\n-1\n`);
  });

  it('writes what Papa Parse writes for the whole table', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1 ,"\n\r\t=+-@é\uFEFF'), maxLength: 4 });
    const value = fc.oneof(text, fc.double({ noNaN: true }), fc.constant(null));
    const property = fc.asyncProperty(fc.array(fc.tuple(value, value)), async (rows) => {
      const expected = Papa.unparse([['name', 'x'], ...rows], { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ });
      expect(await textOf(toCsv(tableOf(COLUMNS, rows)))).toBe(`${expected}\n`);
    });
    await fc.assert(property, { seed: 1 });
  });

  it('gives a large batch in small pieces', async () => {
    const lengths: number[] = [];
    const batches = [{ rows: 200_000, cells: ['abcdefg', 1] }];
    for await (const piece of toCsv({ name: 't', columns: COLUMNS, batches })) lengths.push(piece.length);
    expect(Math.max(...lengths)).toBeLessThan(100_000);
    expect(lengths.reduce((a, b) => a + b)).toBe('name,x\n'.length + 200_000 * 'abcdefg,1\n'.length);
  });
});
