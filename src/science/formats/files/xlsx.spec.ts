import { describe, expect, it } from '@jest/globals';
import writeXlsxFile, { type SheetData } from 'write-excel-file/node';
import { MAX_XLSX_BYTES, MAX_XLSX_UNZIPPED_BYTES } from '../limits.js';
import { read, refusal } from '../spec-support.js';

const workbook = (sheets: Record<string, SheetData>) =>
  writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

describe('a workbook', () => {
  it('gives rows by their numbers in the sheet, with true numbers never in doubt', async () => {
    const data = [['Pilot'], [], ['Participant', 'score', 'consent'], ['01', 1.234, true], [], [2, 987, false]];
    expect((await read('participants', await workbook({ data }))).rows).toMatchObject([
      { line: 4, participant: '01', consented: true, attributes: { score: 1.234 } },
      { line: 6, participant: '2', consented: false, attributes: { score: 987 } },
    ]);
  });

  it('reads date cells as UTC, to the second', async () => {
    const timesMs = Array.from({ length: 60 }, (_, second) => Date.UTC(2020, 1, 19, 0, 0, second));
    const data = timesMs.map((ms) => ['1', 'a', 'click', { value: new Date(ms), format: 'yyyy-mm-dd hh:mm:ss' }]);
    const content = await workbook({ events: [['participant', 'task', 'type', 'time'], ...data] });
    expect((await read('events', content)).rows.map((row) => row.event.timeMs)).toEqual(timesMs);
  });

  it('reads a long sheet whole', async () => {
    const data = Array.from({ length: 20_000 }, (_, index) => [`task ${index}`, index + 0.125]);
    const { rows } = await read('tasks', await workbook({ long: [['task', 'level'], ...data] }));
    expect(rows.map((row) => [row.task, row.attributes.level])).toEqual(data);
  });

  it('is read from the sheet that fits, and asks which where several do', async () => {
    const [notes, first, second] = [[['Read me']], [['task'], ['a']], [['task'], ['b']]];
    expect((await read('tasks', await workbook({ notes, first }))).rows[0].task).toBe('a');
    expect((await read('tasks', await workbook({ first, Tasks: second }))).rows[0].task).toBe('b');
    const both = await workbook({ first, second });
    expect((await refusal('tasks', both)).code).toBe('ambiguous-file');
    expect((await read('tasks', both, { sheet: 'second' })).rows[0].task).toBe('b');
    expect((await refusal('tasks', both, { sheet: 'secnd' })).message).toContain('Did you mean "second"?');
  });

  it('is refused when too large, zipped or unzipped', async () => {
    const small = await workbook({ data: [['task'], ['a']] });
    expect((await refusal('tasks', Buffer.concat([small, Buffer.alloc(MAX_XLSX_BYTES)]))).code).toBe('limit-exceeded');

    const sheetEntryAt = small.lastIndexOf('xl/worksheets/sheet1.xml') - 46;
    small.writeUInt32LE(MAX_XLSX_UNZIPPED_BYTES + 1, sheetEntryAt + 24);
    expect((await refusal('tasks', small)).code).toBe('limit-exceeded');
    small.writeUInt32LE(10, sheetEntryAt + 24);
    expect((await refusal('tasks', small)).code).toBe('unreadable-file');
  });

  it('is refused when a stray cell lies far out', async () => {
    const data = [['task', ...Array<null>(5000).fill(null), 'stray'], ...Array.from({ length: 3000 }, () => ['a'])];
    expect((await refusal('tasks', await workbook({ data }))).message).toContain('stray cell');
  });

  it('in the old format is refused by name', async () => {
    expect((await refusal('tasks', Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0]))).message).toContain('.xls');
  });
});
