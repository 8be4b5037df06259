import { describe, expect, it } from '@jest/globals';
import { read } from '../spec-support.js';

const column = (cells: string[]) => `participant;Pre Test\n${cells.map((cell, i) => `P${i};${cell}\n`).join('')}`;

describe('attributes', () => {
  it.each([
    [
      ['1', '2,5', '', 'NA', '#N/A', '.'],
      [1, 2.5, undefined, undefined, undefined, undefined],
    ],
    [
      ['007', '12'],
      ['007', '12'],
    ],
    [
      ['12345678901234567890', '1'],
      ['12345678901234567890', '1'],
    ],
    [
      ['None', 'Nan', '-', 'NA', '1,234'],
      ['None', 'Nan', '-', undefined, '1,234'],
    ],
    [
      ['1,5', '2.5'],
      ['1,5', '2.5'],
    ],
  ])('types %j as %j', async (cells, expected) => {
    const { rows } = await read('participants', column(cells));
    expect(rows.map((row) => row.attributes.pre_test)).toEqual(expected);
  });

  it('warns of a stray cell among numbers by its line, and not its value', async () => {
    const { rows, warnings } = await read('participants', column(['1', '2', 'ill', '4']));
    expect(rows[0].attributes.pre_test).toBe('1');
    expect(warnings).toEqual([{ message: expect.stringContaining('"Pre Test"'), count: 1, lines: [4] }]);
    expect(warnings[0].message).not.toContain('ill');
  });

  it('takes any header for a name', async () => {
    const { rows } = await read('tasks', 'task,__proto__,constructor\na,1,2\nb,,\n');
    expect(rows.map((row) => Object.entries(row.attributes).flat())).toEqual([['_proto_', 1, 'constructor', 2], []]);
    expect(rows[1].attributes.constructor).toBeUndefined();
  });

  it('come from mapped columns and constants too', async () => {
    const options = { columns: { age: 'Leeftijd' }, constants: { Wave: '2' } };
    const { rows } = await read('participants', 'participant,Leeftijd\n1,9\n', options);
    expect(rows[0].attributes).toEqual({ age: 9, wave: 2 });
  });
});
