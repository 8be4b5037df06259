import { describe, expect, it } from '@jest/globals';
import { MAX_COLUMNS, MAX_HELD_ROWS } from './limits.js';
import { read, refusal } from './spec-support.js';

const PLAIN = 'participant,task,x,y,duration\n01,Zoë,10.5,20,200\n02,Zoë,30,40.25,150\n';
const EXPECTED = [
  ['01', 10.5, 20, 200],
  ['02', 30, 40.25, 150],
].map(([participant, x, y, durationMs]) => ({
  participant,
  task: 'Zoë',
  attempt: 1,
  fixation: { x, y, startMs: null, durationMs, stimulus: 'Zoë' },
}));

function endless(start: string, repeated: (index: number) => string) {
  return {
    async *open() {
      yield Buffer.from(start);
      for (let index = 0; ; index += 1000) {
        yield Buffer.from(Array.from({ length: 1000 }, (_, offset) => repeated(index + offset)).join(''));
      }
    },
  };
}

describe('a table as people save it', () => {
  it.each<[string, string | Buffer]>([
    ['commas', PLAIN],
    ['tabs', PLAIN.replaceAll(',', '\t')],
    ['semicolons and decimal commas', PLAIN.replaceAll(',', ';').replaceAll('.', ',')],
    ['quoted decimal commas', PLAIN.replace(/(\d+)\.(\d+)/g, '"$1,$2"')],
    ['a UTF-8 mark', `\uFEFF${PLAIN}`],
    ['UTF-16LE', Buffer.from(`\uFEFF${PLAIN}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${PLAIN}`, 'utf16le').swap16()],
    ['CRLF', PLAIN.replaceAll('\n', '\r\n')],
    ['CR', PLAIN.replaceAll('\n', '\r')],
    ['no last line end', PLAIN.trimEnd()],
    ["Excel's sep= line", `sep=:\n${PLAIN.replaceAll(',', ':')}`],
    ['other letter case', PLAIN.replace('participant,task', ' Participant ,TASK')],
    ['units in the header', PLAIN.replace('x,y,duration', 'x_px,Y [px],Duration (ms)')],
    ['padded cells', PLAIN.replaceAll(',', ' , ')],
    ['padded and quoted cells', PLAIN.replace(/[^,\n]+/g, '"$&"').replaceAll(',', ', ')],
    ['empty rows', `\n${PLAIN.replaceAll('\n', '\n \n,,,,\n')}`],
    ['trailing empty columns', PLAIN.replaceAll('\n', ',,\n')],
    ['a title', `Task; "pilot", 2024\nExported,today\n\n${PLAIN}`],
    ['separate accents', PLAIN.normalize('NFD')],
    ['a repeated header', PLAIN.replace('02,', 'participant,task,x,y,duration\n02,')],
  ])('reads the same with %s', async (_, content) => {
    expect((await read('fixations', content)).rows).toMatchObject(EXPECTED);
  });

  it('numbers lines as an editor does, past titles, empty rows and line breaks in cells', async () => {
    const { rows } = await read('tasks', 'Tasks\r\n\r\ntask,prompt\r\na,"one\r\n""two"", three"\r\n\r\nb,four\r\n');
    expect(rows).toMatchObject([
      { line: 4, task: 'a', prompt: 'one\n"two", three' },
      { line: 7, task: 'b', prompt: 'four' },
    ]);
  });

  it('reads a single column', async () => {
    const { rows } = await read('participants', 'participant\n01\n1\n');
    expect(rows.map((row) => row.participant)).toEqual(['01', '1']);
  });

  it('takes neither a title nor a row of data for the header', async () => {
    const { rows } = await read('participants', 'Participant\nparticipant;role\nP1;participant\n');
    expect(rows).toMatchObject([{ participant: 'P1', attributes: { role: 'participant' } }]);
  });
});

describe('text', () => {
  const latin = Buffer.from('task,prompt\na,plain\nb,\x80 5 caf\xe9\n', 'latin1');

  it('is refused where it is not UTF-8, with the line and the remedy', async () => {
    const { code, message } = await refusal('tasks', latin);
    expect(code).toBe('unreadable-file');
    expect(message).toMatch(/^Line 3.*UTF-8.*encoding: windows-1252/);
  });

  it('is read in the encoding that is named', async () => {
    expect((await read('tasks', latin, { encoding: 'windows-1252' })).rows[1].prompt).toBe('€ 5 café');
    expect((await refusal('tasks', latin, { encoding: 'ansi' })).code).toBe('invalid-input');
  });

  it.each([
    ['a NUL', Buffer.from('task\na\0\n')],
    ['a lone surrogate', Buffer.from('\uFEFFtask\na\uD800\n', 'utf16le')],
    ['a pile of accents', Buffer.from(`task\ne${'\u0301\u0316'.repeat(200_000)}`)],
    ['a character that is cut off', Buffer.from('task\né').subarray(0, -1)],
  ])('is refused with %s', async (_, content) => {
    expect((await refusal('tasks', content)).code).toBe('unreadable-file');
  });
});

describe('a broken structure', () => {
  it.each([
    ['', /empty/],
    ['\n \n', /empty/],
    ['task,prompt\n,\n', /no rows/],
  ])('refuses %j', async (content, message) => {
    expect(await refusal('tasks', content)).toMatchObject({
      code: 'unreadable-file',
      message: expect.stringMatching(message),
    });
  });

  it('lists short rows, long rows and unclosed quotes', async () => {
    const { code, places } = await refusal('tasks', 'task,prompt\na\nb,ok\nc,one,two\nd,"open\ne,f\n');
    expect(code).toBe('invalid-rows');
    expect(places.map((place) => place.line)).toEqual([2, 4, 5]);
  });

  it('does not let two stray quotation marks in a tabbed file swallow rows', async () => {
    expect((await refusal('tasks', 'task\tprompt\na\t"Hello\nb\tworld"\n')).places[0].line).toBe(2);
  });

  it('refuses a duplicate header only if the column is used', async () => {
    const content = (extra: string) => `participant,task,x,y,duration,${extra}\n1,a,1,2,3,4,5\n`;
    expect((await read('fixations', content('note,note'))).rows).toHaveLength(1);
    expect((await refusal('fixations', content('note,X'))).code).toBe('ambiguous-file');
  });

  it('names the columns found, those expected and the nearest', async () => {
    const { code, message } = await refusal('fixations', PLAIN.replace('duration', 'duraton'));
    expect(code).toBe('missing-column');
    expect(message).toContain('Did you mean "duraton"?');
    expect(message).toContain('"participant", "task", "x", "y", "duraton"');
    expect(message).toContain('duration or start with end');
  });

  it('never reads a column in another unit', async () => {
    const seconds = PLAIN.replace('duration', 'duration_s');
    expect((await refusal('fixations', seconds)).message).toContain('not in milliseconds');
    const mapped = await refusal('fixations', seconds, { columns: { duration: 'duration_s' } });
    expect(mapped.message).toContain('not in milliseconds');
  });
});

describe('a mapping', () => {
  it('renames columns, uses one twice and supplies constants', async () => {
    const { rows } = await read('fixations', 'Page,x,y,Dur\nhome,1,2,3\n', {
      columns: { task: 'page', stimulus: 'page', duration: 'Dur' },
      constants: { participant: '01', attempt: '2' },
    });
    expect(rows).toMatchObject([{ participant: '01', task: 'home', attempt: 2, fixation: { durationMs: 3 } }]);
  });

  it('fills empty cells from a constant, and refuses a cell that contradicts it', async () => {
    const options = { constants: { task: 'a' } };
    const { rows } = await read('recordings', 'participant,task\n1,a\n2,\n', options);
    expect(rows.map((row) => row.task)).toEqual(['a', 'a']);
    const { places } = await refusal('recordings', 'participant,task\n1,b\n', options);
    expect(places).toMatchObject([{ line: 2, column: 'task', value: 'b' }]);
  });

  it('refuses an unknown key and a bad constant', async () => {
    expect(await refusal('fixations', PLAIN, { columns: { stimlus: 'task' } })).toMatchObject({
      code: 'invalid-input',
      message: expect.stringContaining('Did you mean "stimulus"?'),
    });
    expect(await refusal('fixations', PLAIN, { constants: { attempt: '0' } })).toMatchObject({
      code: 'invalid-input',
      places: [{ field: 'constants.attempt' }],
    });
  });

  it('refuses a mapped column that is not there, even an optional one', async () => {
    expect((await refusal('fixations', PLAIN, { columns: { start: 'onset' } })).code).toBe('missing-column');
  });
});

describe('limits', () => {
  it.each([
    ['a first line', endless('', () => 'abc')],
    ['a later line', endless(`participant\n${'P\n'.repeat(200)}`, () => 'abc')],
    ['a quoted cell', endless('participant\n"', () => 'abc\n')],
  ])('refuses %s that never ends', async (_, source) => {
    expect((await refusal('participants', source)).code).toBe('limit-exceeded');
  });

  it('refuses too many rows', async () => {
    const source = endless('participant,age\n', (index) => `P${index},1\n`);
    expect(await refusal('participants', source)).toMatchObject({
      code: 'limit-exceeded',
      places: [{ line: MAX_HELD_ROWS + 2 }],
    });
  });

  it('refuses too many columns', async () => {
    const header = ['participant', ...Array.from({ length: MAX_COLUMNS }, (_, index) => `c${index}`)];
    expect((await refusal('participants', header.join())).code).toBe('limit-exceeded');
  });

  it('stops reading after very many faults', async () => {
    const source = endless('participant,task,x,y,duration\n', () => '1,a,left,2,3\n');
    const { message, places } = await refusal('fixations', source);
    expect(message).toMatch(/at least 1,000 faults.*Line 2, column "x", value "left"/);
    expect(places).toHaveLength(50);
  });
});
