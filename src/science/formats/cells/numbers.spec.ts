import { describe, expect, it } from '@jest/globals';
import type { DecimalMark } from '../mapping.js';
import { read, refusal } from '../spec-support.js';
import { parseNumber } from './numbers.js';

describe('a number', () => {
  it.each<[string, DecimalMark, number | null]>([
    ['-1.5e2', '.', -150],
    ['−,5', ',', -0.5],
    ['1,234.5', '.', 1234.5],
    ['1.234.567,5', ',', 1234567.5],
    ['1\u00A0234,5', ',', 1234.5],
    ['1,5', '.', null],
    ['0,123', '.', null],
    ['0x10', '.', null],
    ['1e999', '.', null],
    ['Infinity', '.', null],
    ['', '.', null],
  ])('%j with the decimal mark %j is %p', (text, mark, expected) => {
    expect(parseNumber(text, mark)).toBe(expected);
  });
});

describe('the decimal mark', () => {
  const table = (delimiter: string, starts: string[], x = '5') =>
    [['participant', 'task', 'x', 'y', 'duration', 'start'], ...starts.map((start) => ['1', 'a', x, '5', '5', start])]
      .map((cells) => cells.map((cell) => (cell.includes(delimiter) ? `"${cell}"` : cell)).join(delimiter))
      .join('\n');
  const startsOf = async (content: string, decimal?: DecimalMark) =>
    (await read('fixations', content, { decimal })).rows.map((row) => row.fixation?.startMs);

  it.each<[string, string, number[]]>([
    ['commas between cells', table(',', ['987', '1.234']), [987, 1.234]],
    ['three decimals throughout', table('\t', ['1.234', '2.000']), [1.234, 2]],
    ['three decimal commas throughout', table(';', ['1,234', '2,000']), [1.234, 2]],
    ['a later cell', table(';', ['1.234', '1.300,5']), [1234, 1300.5]],
    ['a large number with no mark', table('\t', ['1,234', '5000']), [1.234, 5000]],
    ['another column', table(';', ['987', '1.234'], '0,5'), [987, 1234]],
    ['a position that cannot be thousands', table(';', ['987', '1.234'], '512.345'), [987, 1.234]],
  ])('is settled by %s', async (_, content, expected) => {
    expect(await startsOf(content)).toEqual(expected);
  });

  it('is settled by a cell that is far down the file', async () => {
    const starts = await startsOf(table('\t', ['1,234', ...Array<string>(20_000).fill('7'), '2,5']));
    expect(starts[0]).toBe(1.234);
  });

  it.each([
    [',', '1,234'],
    ['\t', '1,234'],
    ['\t', '1.234'],
    [';', '1.234'],
    [';', '1,234'],
  ])('must be stated where %j separates cells and only 987 stands beside %s', async (delimiter, value) => {
    const content = table(delimiter, ['987', value]);
    expect(await refusal('fixations', content)).toMatchObject({
      code: 'ambiguous-file',
      message: expect.stringContaining('`decimal: '),
      places: [{ line: 3, column: 'start', value }],
    });
    expect(await startsOf(content, ',')).toEqual([987, value.includes(',') ? 1.234 : 1234]);
  });

  it('cannot change within a column', async () => {
    expect((await refusal('fixations', table(';', ['1.5', '2,5']))).places).toMatchObject([{ line: 3, value: '2,5' }]);
  });
});
