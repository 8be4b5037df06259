import { describe, expect, it } from '@jest/globals';
import { toArff } from './arff.js';
import { column, tableOf, textOf } from './spec-support.js';

describe('toArff', () => {
  it('declares numeric, nominal and string attributes, and writes ? where a value is missing', async () => {
    const columns = [
      column('time', 'number', { unit: 'ms' }),
      column('age group', 'text', { values: ['child', 'young adult'] }),
      column('note', 'text', { values: [] }),
    ];
    const rows = [
      [-1.5, 'young adult', 'ok'],
      [NaN, null, null],
    ];
    expect((await textOf(toArff(tableOf(columns, rows)))).split('\n')).toEqual([
      '@relation things',
      '',
      '% About time. (ms)',
      '@attribute time numeric',
      '% About age group.',
      "@attribute 'age group' {child,'young adult'}",
      '% About note.',
      '@attribute note string',
      '',
      '@data',
      "-1.5,'young adult',ok",
      '?,?,?',
      '',
    ]);
  });

  it.each([
    ['?', `'?'`],
    ['', `''`],
    ['{0 1}', `'{0 1}'`],
    ['a,b', `'a,b'`],
    [`it's "5%"`, String.raw`'it\'s \"5\%\"'`],
    ['a\\b\tc\r\n', String.raw`'a\\b\tc\r\n'`],
  ])('keeps %j as text', async (text, written) => {
    const arff = await textOf(toArff(tableOf([column('note', 'text')], [[text]])));
    expect(arff.split('@data\n')[1]).toBe(`${written}\n`);
  });

  it('keeps a description inside its comment', async () => {
    const arff = await textOf(toArff(tableOf([column('a', 'number', { description: 'x\r\n@data\u20281' })], [])));
    expect(arff).toBe('@relation things\n\n% x @data 1\n@attribute a numeric\n\n@data\n');
  });

  it('fails rather than write a category that was not declared', async () => {
    const table = tableOf([column('group', 'text', { values: ['a'] })], [['b']]);
    await expect(textOf(toArff(table))).rejects.toThrow('Column group has a value');
  });
});
