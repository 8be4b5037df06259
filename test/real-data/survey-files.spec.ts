import { createReadStream, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { Findings } from '../../src/science/formats/findings.js';
import { inspect } from '../../src/science/formats/inspect.js';
import { readDictionary } from '../../src/science/formats/surveys/read-dictionary.js';
import { read } from '../../src/science/formats/surveys/spec-support.js';

const SURVEYS = resolve(process.env.SIGHTLINE_DATA ?? '../shared/data', 'surveys');
const present = existsSync(SURVEYS);
if (!present && process.env.SIGHTLINE_REQUIRE_DATA) throw new Error(`The real surveys are not in ${SURVEYS}.`);
if (!present) process.stderr.write(`Skipping the tests on real surveys, which are not in ${SURVEYS}.\n`);

const file = (name: string) => ({ open: () => createReadStream(join(SURVEYS, `${name}.csv`)) });

(present ? describe : describe.skip)('real survey exports', () => {
  it.each([
    ['qualtrics_sample', 'qualtrics', { enrol: true }, 1, 1],
    ['qualtrics_sample_legacy', 'qualtrics', { enrol: true }, 1, 1],
    ['limesurvey_codes', 'limesurvey', { enrol: true }, 36, 36],
    ['limesurvey_code_and_text', 'limesurvey', { enrol: true }, 12, 11],
    [
      'google_forms',
      'google-forms',
      { columns: { participant: 'Choose your username from the drop-down menu' } },
      61,
      61,
    ],
    ['redcap_checkboxes-1_data', 'redcap', {}, 4, 3],
    ['redcap_repeating-instruments-sparse_data', 'redcap', {}, 9, 8],
    ['redcap_survey_data', 'redcap', {}, 2, 2],
  ])('reads %s, and again by the questionnaire inferred from it', async (name, format, mapping, rows, answered) => {
    expect(await inspect(file(name))).toMatchObject({ format, holds: 'responses', rows });
    const survey = await read(file(name), mapping);
    expect(survey.rows).toHaveLength(answered);
    expect(JSON.stringify(survey)).not.toMatch(/@example|\*\*\*/);
    expect((await read(file(name), mapping, survey.instrument.items)).rows).toEqual(survey.rows);
  });

  it.each([
    ['checkboxes-1', 3],
    ['repeating-instruments-sparse', 8],
    ['survey', 18],
  ])('gives the same answers for REDCap %s with its dictionary', async (name, count) => {
    const findings = new Findings();
    const { items } = await readDictionary(file(`redcap_${name}_dictionary`), {}, findings);
    expect([items.length, findings.hasFaults]).toEqual([count, false]);
    const data = file(`redcap_${name}_data`);
    expect((await read(data, {}, items)).rows).toEqual((await read(data)).rows);
  });
});
