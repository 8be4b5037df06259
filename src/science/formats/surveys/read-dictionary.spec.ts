import { describe, expect, it } from '@jest/globals';
import { describeWarning, Findings } from '../findings.js';
import { sourceOf, toRefusal } from '../spec-support.js';
import { readDictionary } from './read-dictionary.js';
import { csv } from './spec-support.js';

const HEADERS = {
  name: 'field_name',
  type: 'field_type',
  label: 'field_label',
  choices: 'select_choices_or_calculations',
  validation: 'text_validation_type_or_show_slider_number',
  min: 'text_validation_min',
  identifier: 'identifier',
  logic: 'branching_logic',
  required: 'required_field',
};
type Field = Partial<typeof HEADERS>;

async function read(...fields: Field[]) {
  const rows = [HEADERS, { name: 'record_id', type: 'text' }, ...fields].map((field) =>
    Object.keys(HEADERS).map((key) => field[key] ?? ''),
  );
  const findings = new Findings();
  const { items } = await readDictionary(sourceOf(csv(...rows)), {}, findings);
  findings.throwIfFaulty();
  return { items, warnings: findings.warnings().map(describeWarning) };
}

const AGE = { name: 'age', type: 'text', validation: 'integer', min: '6' };
const MOOD = { name: 'mood', type: 'radio', choices: '1, Sad | 2, Fine, thanks|3, <b>Glad</b>' };
const PETS = { name: 'pets', type: 'checkbox', choices: 'c, Cat | d, Dog' };

describe('a REDCap dictionary', () => {
  it.each([
    [
      { ...AGE, label: '<p>Age&nbsp;now</p>', required: 'y' },
      { type: 'number', text: 'Age now', min: 6, integer: true, required: true },
    ],
    [
      MOOD,
      {
        type: 'single',
        options: [
          { value: 1, text: 'Sad' },
          { value: 2, text: 'Fine, thanks' },
          { value: 3, text: 'Glad' },
        ],
      },
    ],
    [PETS, { type: 'multiple', options: [{ value: 'c' }, { value: 'd' }] }],
    [
      { type: 'yesno' },
      {
        type: 'single',
        options: [
          { value: 1, text: 'Yes' },
          { value: 0, text: 'No' },
        ],
      },
    ],
    [
      { type: 'slider', choices: 'Low | High' },
      { type: 'number', min: 0, max: 100 },
    ],
    [{ type: 'calc', choices: '[a] + 1' }, { type: 'number' }],
    [{ type: 'text', validation: 'date_ymd', min: '2020-01-01' }, { type: 'text' }],
    [{ type: 'notes' }, { type: 'text', required: false }],
  ])('makes an item of %j', async (field, item) => {
    expect((await read({ name: 'q', ...field })).items).toMatchObject([item]);
  });

  it('leaves out the record id, files and identities', async () => {
    const { items, warnings } = await read(
      AGE,
      { name: 'intro', type: 'descriptive' },
      { name: 'a', type: 'text', identifier: 'y' },
      { name: 'b', type: 'text', validation: 'phone' },
      { name: 'c', type: 'text', label: 'Date of birth' },
      { name: 'd', type: 'file', validation: 'signature' },
    );
    expect(items).toMatchObject([{ name: 'age' }]);
    expect(warnings).toEqual([
      expect.stringContaining('"record_id"'),
      expect.stringContaining(': "a", "b", "c", "d".'),
    ]);
  });

  it.each([
    ["[mood] = '2'", { item: 'mood', is: [2] }],
    ['[mood] <> "2"', { item: 'mood', isNot: [2] }],
    ['[mood] >= 2', { item: 'mood', is: [2, 3] }],
    ["[mood] <> ''", { item: 'mood', is: [1, 2, 3] }],
    [
      "[age] > 8 AND ([pets(c)] = '1' or [pets(d)] = '0')",
      {
        all: [
          { item: 'age', atLeast: 9 },
          {
            any: [
              { item: 'pets', is: ['c'] },
              { item: 'pets', isNot: ['d'] },
            ],
          },
        ],
      },
    ],
  ])('shows an item if %s', async (logic, showIf) => {
    expect((await read(AGE, MOOD, PETS, { name: 'q', type: 'notes', logic })).items[3].showIf).toEqual(showIf);
  });

  it.each(['[age] + 1 > 9', "[pre_arm_1][age] = '9'", "[later] = '1'", '([age] = 9', '[age] < 3'])(
    'always shows an item, and warns, if %s',
    async (logic) => {
      const { items, warnings } = await read(AGE, { name: 'q', type: 'notes', logic, required: 'y' });
      expect(items[1]).toEqual({ name: 'q', type: 'text', text: 'q', required: false });
      expect(warnings[1]).toMatch(/too complex.*"q"/);
    },
  );

  it('names the lines of fields that cannot be items', async () => {
    const refusal = await read(AGE, AGE, { name: 'a', type: 'wheel' }, { name: 'b', type: 'radio' }).catch(toRefusal);
    expect(refusal).toMatchObject({ code: 'invalid-rows', places: [{ line: 4 }, { line: 5 }, { line: 6 }] });
  });

  it('is not any other table', async () => {
    const refusal = await readDictionary(sourceOf('record_id,age\n1,9'), {}, new Findings()).catch(toRefusal);
    expect(refusal).toMatchObject({ code: 'missing-column' });
  });
});
