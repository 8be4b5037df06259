import { describe, expect, it } from '@jest/globals';
import writeXlsxFile from 'write-excel-file/node';
import { MAX_COLUMNS } from '../limits.js';
import { csv, read, refusal } from './spec-support.js';

const AGE = {
  name: 'age',
  type: 'number',
  text: { en: 'How old are you?', nl: 'Hoe oud ben je?' },
  max: 99,
  required: true,
};
const MOOD = {
  name: 'mood',
  type: 'single',
  text: 'Mood',
  options: [
    { value: 1, text: 'Sad' },
    { value: 2, text: 'Glad' },
  ],
};
const PETS = { name: 'pets', type: 'multiple', text: 'Pets', options: ['cat', 'dog', 'fish, small'] };
const ADS = { name: 'ads', type: 'matrix', text: 'Adverts', rows: ['top', 'side'], points: 5 };
const NOTE = { name: 'note', type: 'text', text: 'Note' };

describe('answers to a known questionnaire', () => {
  it("are read again from Sightline's own export", async () => {
    const file =
      'participant,wave,version,complete,mood,pets.cat,pets.dog,ads.top,ads.side,note\n' +
      "01,pre,1,true,2,0,1,5,,'=1+1\n'-1,,1,false,,0,0,,,NA\n1,,1,false,1,,,,,";
    expect(await read(file, {}, [MOOD, PETS, ADS, NOTE])).toMatchObject({
      format: 'plain',
      participantHeader: 'participant',
      warnings: [],
    });
    expect((await read(file, {}, [MOOD, PETS, ADS, NOTE])).rows).toEqual([
      { line: 2, participant: '01', wave: 'pre', answers: { mood: 2, pets: ['dog'], ads: { top: 5 }, note: '=1+1' } },
      { line: 3, participant: '-1', wave: '', answers: { pets: [], note: 'NA' } },
      { line: 4, participant: '1', wave: '', answers: { mood: 1 } },
    ]);
  });

  it('match by name, by mapping or by the question in any language, as codes or labels', async () => {
    const file = 'participant,Hoe oud ben je,feeling,ADS_TOP,extra\na,9,glad,3,x\nb,NA,1,,y';
    const { answers, warnings } = await read(file, { columns: { mood: 'Feeling' } }, [AGE, MOOD, ADS]);
    expect(answers).toEqual([{ age: 9, mood: 2, ads: { top: 3 } }, { mood: 1 }]);
    expect(warnings).toEqual(['Columns that match no item of the questionnaire were left out: "extra".']);
  });

  it('follow a mapping of a whole question, or of one row', async () => {
    const file = 'participant,q7.cat,q7.dog,banner\na,1,0,4';
    const { answers } = await read(file, { columns: { pets: 'q7', 'ads.side': 'banner' } }, [PETS, ADS]);
    expect(answers).toEqual([{ pets: ['cat'], ads: { side: 4 } }]);
  });

  it.each(['fish, small, cat', 'cat;fish, small'])('may have several choices in a cell: %s', async (cell) => {
    expect((await read(csv(['participant', 'pets'], ['a', cell]), {}, [PETS])).answers).toEqual([
      { pets: ['cat', 'fish, small'] },
    ]);
  });

  it('are refused with the place of each bad cell', async () => {
    const { code, places } = await refusal('participant,age,mood,pets.cat\na,100,3,7\nb,old,1,1\nc,1', {}, [
      AGE,
      MOOD,
      PETS,
    ]);
    expect(code).toBe('invalid-rows');
    expect(places.map(({ line, column, value }) => [line, column, value])).toEqual([
      [2, 'age', '100'],
      [2, 'mood', '3'],
      [2, 'pets.cat', '7'],
      [3, 'age', 'old'],
      [4, undefined, undefined],
    ]);
  });

  it.each([
    ['no column matches', 'participant,colour\na,red', {}, 'missing-column', /"age".*"colour"/],
    ['two columns match one item', 'participant,age,Age\na,1,2', {}, 'ambiguous-file', /Columns 2 and 3/],
    [
      'a mapped column is absent',
      'participant,years\na,1',
      { columns: { age: 'yeers' } },
      'missing-column',
      /mean "years"/,
    ],
    [
      'a mapped item is unknown',
      'participant,years\na,1',
      { columns: { aeg: 'years' } },
      'invalid-input',
      /mean "age"/,
    ],
    ['a number reads two ways', 'participant;age\na;1.234\nb;5', {}, 'ambiguous-file', /decimal/],
    ['there is only a header', 'participant,age\n', {}, 'unreadable-file', /no rows/],
    ['the file is too wide', `participant${',a'.repeat(MAX_COLUMNS)}\na`, {}, 'limit-exceeded', /columns/],
  ])('are refused where %s', async (_, file, mapping, code, message) => {
    expect(await refusal(file, mapping, [AGE])).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it('are the same under a title, with semicolons and decimal commas, or in a workbook', async () => {
    const workbook = await writeXlsxFile([['Pilot'], ['Participant', 'Age'], ['01', 9.5]]).toBuffer();
    for (const file of ['Pilot, class 4;\r\nParticipant;Age\r\n01;9,5\r\n;\r\n', workbook]) {
      expect((await read(file, {}, [AGE])).rows).toEqual([
        { line: 3, participant: '01', wave: '', answers: { age: 9.5 } },
      ]);
    }
  });
});

describe('an inferred questionnaire', () => {
  const file = csv(
    ['participant', 'age', 'side', 'why', 'room', 'pets.cat', 'pets.dog', 'ads.top', 'ads.side', 'unasked'],
    ['a', 9, 'leftish', 'nothing', '007', 1, 0, 4, 2, ''],
    ['b', 10, 'leftish', 'nothing', '101', 0, 0, 1, '', ''],
    ['c', 8.5, 'rightish', 'nothing', '102', '', '', '', '', ''],
    ['d', '', 'rightish', 'my teacher was cross', '103', 1, 1, 5, 5, ''],
  );

  it('calls a column closed only where its values show it', async () => {
    expect((await read(file)).types).toEqual({
      age: 'number',
      side: 'single',
      why: 'text',
      room: 'text',
      pets: 'multiple',
      ads: 'matrix',
      unasked: 'text',
    });
  });

  it('warns of a stray word among numbers, and leaves out a row of totals', async () => {
    expect((await read('participant,age\na,9\nb,10\nc,about 8\nTotal,19')).warnings).toEqual([
      'A row that looks like a summary of the others was left out. (line 5)',
      'The "age" column was not read as numbers, since a cell in it is not one.',
    ]);
  });

  it('holds no cell of the file', async () => {
    const { instrument, warnings } = await read(file);
    expect(JSON.stringify([instrument, warnings])).not.toMatch(/ish|nothing|teacher|\d/);
  });

  it('reads the same file again in the same way', async () => {
    const first = await read(file);
    expect((await read(file, {}, first.instrument.items)).rows).toEqual(first.rows);
  });
});

describe('a column that could identify someone', () => {
  it.each([
    ['Last name', 'Jansen'],
    ['Please enter your e-mail address (optional)', ''],
    ['Thanks! What is your phone number, so that we can call?', '0612'],
    ['When were you born?', '2015-04-03'],
    ['Latitude', '52.1'],
    ['q9', 'kim@example.org'],
    ['q9', '192.0.2.7'],
    ['q9', '2001:db8::7'],
    ['about.First name', 'Kim'],
  ])('is dropped: %s, holding "%s"', async (header, cell) => {
    const { answers, types, warnings } = await read(csv(['participant', 'age', header], ['a', 9, cell]));
    expect([answers, types]).toEqual([[{ age: 9 }], { age: 'number' }]);
    expect(warnings).toEqual([`Columns that could identify a person were left out: "${header}".`]);
  });

  it.each(['What is your phone brand?', 'How often do you check your e-mail?', 'uses.phone'])(
    'is not %s',
    async (header) => {
      expect((await read(csv(['participant', header], ['a', 1]))).warnings).toEqual([]);
    },
  );

  it('is kept where the questionnaire asks for it, and never quoted', async () => {
    const file = 'participant,email\na,kim@example.org';
    expect((await read(file, {}, [{ ...NOTE, name: 'email' }])).answers).toEqual([{ email: 'kim@example.org' }]);
    expect(JSON.stringify(await refusal(file, {}, [{ ...MOOD, name: 'email' }]))).not.toContain('kim');
  });
});

describe('whose a response is, and when', () => {
  it.each(['Participant ID', 'participant_code', 'What is your participant number?'])('is under %s', async (header) => {
    expect((await read(csv(['age', header], [9, '01']))).rows).toMatchObject([
      { participant: '01', answers: { age: 9 } },
    ]);
  });

  it('may be a constant, which the file must not contradict', async () => {
    const mapping = { constants: { participant: 'p1' }, wave: 'Post Test' };
    expect((await read('age\n9', mapping)).rows).toEqual([
      { line: 2, participant: 'p1', wave: 'post_test', answers: { age: 9 } },
    ]);
    expect((await refusal('participant,age\np2,9', mapping)).message).toContain('not the one under `constants`');
  });

  it('is asked for, with the likely headers', async () => {
    expect(await refusal('Your code,age\nk7,9')).toMatchObject({
      code: 'missing-column',
      message: expect.stringMatching(/participant: HEADER.*Likely: "Your code"\.$/),
    });
  });

  it('is needed only of a row with answers', async () => {
    expect((await refusal('participant,age\na,9\n,8')).places).toMatchObject([{ line: 3, column: 'participant' }]);
    expect((await read('participant,wave,age\na,,9\n,pre,')).warnings).toEqual([
      'A row with no answer at all was left out. (line 3)',
    ]);
  });

  it('must not repeat, unless the mapping says which row to keep', async () => {
    const file = 'participant,wave,age\na,pre,1\na,post,2\na,PRE,3';
    expect((await refusal(file)).message).toMatch(/Lines 2 and 4 .* `duplicates: first`/);
    expect(await read(file, { duplicates: 'first' })).toMatchObject({
      answers: [{ age: 1 }, { age: 2 }],
      warnings: [expect.stringContaining('(line 4)')],
    });
    expect(await read(file, { duplicates: 'last' })).toMatchObject({
      answers: [{ age: 2 }, { age: 3 }],
      warnings: [expect.stringContaining('(line 2)')],
    });
  });
});
