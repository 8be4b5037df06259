import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { csvOf, ok } from '../support/api.js';
import { sightline } from '../support/command.js';
import { realData } from '../support/real-data.js';
import { CONSENT, newStudy } from '../support/studies.js';

const { folder, describeWithData } = realData('surveys');
const USERNAME = { participant: 'Choose your username from the drop-down menu' };

async function importSurvey(name, { dictionary, ...fields } = {}) {
  const study = await newStudy();
  const upload = (holds, file, more = {}) =>
    ok(study.upload(holds, readFileSync(join(folder, `${file}.csv`)), { questionnaire: 'survey', ...more }));
  if (dictionary) await upload('questionnaire', dictionary);
  await upload('responses', name, { enrol: true, consent: CONSENT, ...fields });
  return study;
}

describeWithData('real survey exports', () => {
  // Rows with no answer at all are no responses.
  it.each([
    ['qualtrics_sample', 'qualtrics', 1],
    ['qualtrics_sample_legacy', 'qualtrics', 1],
    ['limesurvey_codes', 'limesurvey', 36],
    ['limesurvey_code_and_text', 'limesurvey', 11],
    ['google_forms', 'google-forms', 61],
    ['redcap_checkboxes-1_data', 'redcap', 3],
    ['redcap_repeating-instruments-sparse_data', 'redcap', 8],
    ['redcap_survey_data', 'redcap', 2],
  ])('imports %s, with no address or location', async (name, format, responses) => {
    const { stdout } = await sightline(['inspect', join(folder, `${name}.csv`), '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ format, holds: 'responses' });

    const study = await importSurvey(name, format === 'google-forms' ? { columns: USERNAME } : {});
    const rows = await csvOf(study.get('/questionnaires/survey/responses.csv'));
    expect(rows).toHaveLength(responses);
    expect(JSON.stringify(rows)).not.toMatch(/@example|\*\*\*|ip_?addr|latitude|longitude/i);
  });

  it.each([
    ['checkboxes-1', 3],
    ['repeating-instruments-sparse', 8],
    ['survey', 18],
  ])('gives the same answers for REDCap %s with its dictionary', async (name, items) => {
    const answersIn = async (study) => (await ok(study.get('/responses'))).items.map(({ answers }) => answers);
    const study = await importSurvey(`redcap_${name}_data`, { dictionary: `redcap_${name}_dictionary` });
    expect((await ok(study.get('/questionnaires/survey'))).items).toHaveLength(items);
    expect(await answersIn(study)).toEqual(await answersIn(await importSurvey(`redcap_${name}_data`)));
  });
});
