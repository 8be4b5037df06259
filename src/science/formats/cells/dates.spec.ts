import { describe, expect, it } from '@jest/globals';
import writeXlsxFile from 'write-excel-file/node';
import { read, refusal } from '../spec-support.js';

const roster = (cells: string[]) => `participant;Born\n${cells.map((cell, i) => `P${i};${cell}\n`).join('')}`;
const births = async (cells: string[], options = {}) =>
  (await read('participants', roster(cells), options)).rows.map((row) => row.identity?.dateOfBirth);

describe('a date of birth', () => {
  it.each([
    '2015-04-03',
    '2015/4/3',
    '2015-04-03 00:00:00',
    '3 April 2015',
    '03-Apr-2015',
    'Apr 3, 2015',
    '2015年4月3日',
  ])('written %s is the third of April', async (cell) =>
    expect(await births([cell, '', 'NA'])).toEqual(['2015-04-03', undefined, undefined]),
  );

  it('takes its order from the rest of its column, or from `dateOrder`', async () => {
    expect(await births(['03/04/2015', '25.4.2015'])).toEqual(['2015-04-03', '2015-04-25']);
    expect(await births(['03-04-2015', '4/25/2015'])).toEqual(['2015-03-04', '2015-04-25']);
    expect(await births(['03/04/2015'], { dateOrder: 'mdy' })).toEqual(['2015-03-04']);
    expect(await births(['04/04/2015'])).toEqual(['2015-04-04']);
  });

  it.each([[['03/04/2015', '2015-04-25']], [['25/04/2015', '04/25/2015']]])('is never guessed: %j', async (cells) => {
    const refused = await refusal('participants', roster(cells));
    expect(refused).toMatchObject({ code: 'ambiguous-file', message: expect.stringMatching(/dateOrder.*YYYY-MM-DD/) });
    expect(JSON.stringify(refused)).not.toContain('2015');
  });

  it('must be a day on which a living person was born, and is not quoted if not', async () => {
    const bad = ['03/04/15', '31/02/2015', '04/25/2015', '2025-06-02', '1905-05-31', '42097', '2015'];
    const content = roster([...bad, '2025-06-01', '1905-06-01']);
    const { places } = await refusal('participants', content, { dateOrder: 'dmy', today: '2025-06-01' });
    const causes = ['two digits', 'no such day', 'dateOrder', 'future', '120 years', 'count of days', 'not a date'];
    expect(places).toEqual(
      causes.map((cause, i) => ({ line: i + 2, column: 'Born', message: expect.stringContaining(cause) })),
    );
  });

  it('may be a date cell, with a warning where a spreadsheet converted only some', async () => {
    const cell = { value: new Date('2015-04-03'), format: 'mm/dd/yy' };
    const workbook = await writeXlsxFile([
      ['participant', 'DOB'],
      ['a', cell],
      ['b', '25/04/2015'],
    ]).toBuffer();
    const { rows, warnings } = await read('participants', workbook);
    expect(rows.map((row) => row.identity?.dateOfBirth)).toEqual(['2015-04-03', '2015-04-25']);
    expect(warnings[1].message).toContain('mixes date cells and text');
  });
});

describe("a recording's date", () => {
  it('is the day as written, whatever the time', async () => {
    const content = 'participant,task,Date\n1,a,2099-04-03T23:30:00-05:00\n1,b,25/04/2025 2:30 PM\n1,c,\n';
    const { rows } = await read('recordings', content, { today: '2025-06-01' });
    expect(rows.map((row) => row.date)).toEqual(['2099-04-03', '2025-04-25', null]);
    expect(rows[0].attributes).toEqual({});
  });

  it('is quoted where it is ambiguous', async () => {
    expect((await refusal('recordings', 'participant,task,date\n1,a,03/04/2025\n')).message).toContain('03/04/2025');
  });
});
