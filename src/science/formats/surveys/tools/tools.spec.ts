import { describe, expect, it } from '@jest/globals';
import { csv, read, refusal } from '../spec-support.js';

describe('a Qualtrics export', () => {
  const id = (ImportId: string, choiceId?: string) => JSON.stringify({ ImportId, choiceId });
  const columns = [
    // The three header rows, a response and a preview.
    ['StartDate', 'Start Date', id('startDate'), '2024-01-02 10:00:00', '2024-01-02 09:00:00'],
    ['EndDate', 'End Date', id('endDate'), '2024-01-02 10:05:00', '2024-01-02 09:05:00'],
    ['Status', 'Response Type', id('status'), 'IP Address', 'Survey Preview'],
    ['IPAddress', 'IP Address', id('ipAddress'), '192.0.2.1', ''],
    ['ResponseId', 'Response ID', id('_recordId'), 'R_a', 'R_b'],
    ['ExternalReference', 'External Data Reference', id('externalDataReference'), '', ''],
    ['Q1', 'Mood - Selected Choice', id('QID1'), 'Glad', 'Sad'],
    ['Q1_3_TEXT', 'Mood - Other - Text', id('QID1_3_TEXT'), '-99', ''],
    ['Q2_1', 'Pets - Cat', id('QID2', '1'), '', 'Cat'],
    ['Q2_2', 'Pets - Dog', id('QID2', '2'), 'Dog', ''],
    ['Q3_1', 'Adverts - Top', id('QID3_1'), 4, 1],
    ['Q3_2', 'Adverts - Side', id('QID3_2'), -99, 1],
    ['Q4_Browser', 'Meta - Browser', id('QID4_BROWSER'), 'Firefox', 'Firefox'],
    ['Q5_Page Submit', 'Timing - Page Submit', id('QID5_PAGE_SUBMIT'), 1.5, 2],
  ];
  const file = (...lines: number[]) => csv(...lines.map((line) => columns.map((cells) => cells[line])));

  it('gives its answers, without previews, timers and what identifies', async () => {
    const survey = await read(file(0, 1, 2, 3, 4), { enrol: true });
    expect(survey).toMatchObject({ format: 'qualtrics', usesResponseIds: true, participantHeader: 'ResponseId' });
    expect(survey.rows).toEqual([
      { line: 4, participant: 'R_a', wave: '', answers: { q1: 'Glad', q2: [2], q3: { 1: 4 } } },
    ]);
    expect(survey.types).toEqual({ q1: 'single', q1_3_text: 'text', q2: 'multiple', q3: 'matrix' });
    expect(survey.warnings).toEqual([
      'A preview, a test or a response marked as spam was left out. (line 5)',
      'Columns that could identify a person were left out: "IPAddress", "Q4_Browser".',
    ]);
  });

  it.each([[[0, 1, 2, 3]], [[0, 1, 3]]])('matches a questionnaire by its texts, with the rows %j', async (lines) => {
    const items = [
      { name: 'mood', type: 'single', text: 'Mood', options: ['Sad', 'Glad'] },
      { name: 'pets', type: 'multiple', text: 'Pets', options: ['cat', 'dog'] },
      { name: 'ads', type: 'matrix', text: 'Adverts', rows: ['top', 'side'], points: 5 },
    ];
    expect((await read(file(...lines), { enrol: true }, items)).answers).toEqual([
      { mood: 'Glad', pets: ['dog'], ads: { top: 4 } },
    ]);
  });

  it('does not take response 7 for participant 7', async () => {
    expect(await refusal(file(0, 1, 2, 3))).toMatchObject({
      code: 'missing-column',
      message: expect.stringContaining('`enrol: true`'),
    });
  });

  it('may have lost its row of questions, and writes two choices as 1,3', async () => {
    const { rows } = await read('StartDate,EndDate,ResponseId,Q1\n2024-01-02,2024-01-02,R_a,"1,3"', { enrol: true });
    expect(rows).toEqual([{ line: 2, participant: 'R_a', wave: '', answers: { q1: '1,3' } }]);
  });

  it('is read in its legacy form, by its external reference', async () => {
    const legacy =
      'V1,V2,V3,V4,V5,V6,V7,Q1,\nResponseID,ResponseSet,Name,ExternalDataReference,EmailAddress,IPAddress,Status,Age?,\n' +
      'R_a,Default,Kim,07,,,0,9,\nR_b,Default,Sam,08,,,8,9,';
    const { rows, usesResponseIds, warnings } = await read(legacy, { enrol: true });
    expect([rows, usesResponseIds]).toEqual([[{ line: 3, participant: '07', wave: '', answers: { q1: 9 } }], false]);
    expect(warnings[1]).toContain('"V3", "V5", "V6"');
  });
});

describe('a REDCap export', () => {
  it('has a wave for each event and repeat', async () => {
    const { format, rows } = await read(
      'study_id,redcap_event_name,redcap_repeat_instrument,redcap_repeat_instance,age,intake_complete,pages,diary_complete\n' +
        '01,pre_arm_1,,,9,2,,\n01,pre_arm_1,diary,2,,,14,2\n01,week_arm_2,,3,10,2,,',
    );
    expect(format).toBe('redcap');
    expect(rows.map(({ participant, wave, answers }) => [participant, wave, answers])).toEqual([
      ['01', 'pre', { age: 9 }],
      ['01', 'pre_diary_2', { pages: 14 }],
      ['01', 'week_3', { age: 10 }],
    ]);
  });

  it('has no answer in the empty boxes of a form that was not filled in', async () => {
    const { answers } = await read(
      'record_id,age,intake_complete,pets___1,pets____1,why,home_complete\n1,9,2,0,0,,0\n2,9,2,0,0,,2\n3,,0,0,0,allergy,0\n4,,0,0,1,,0',
    );
    expect(answers).toEqual([{ age: 9 }, { age: 9, pets: [] }, { pets: [], why: 'allergy' }, { pets: [-1] }]);
  });

  it("carries a typed code to the record's other rows", async () => {
    const { rows } = await read('record_id,redcap_event_name,participant_code,age\n1,pre_arm_1,k7,9\n1,post_arm_1,,10');
    expect(rows.map(({ participant }) => participant)).toEqual(['k7', 'k7']);
  });

  it('may have labels for headers', async () => {
    const { rows, warnings } = await read(
      'Record ID,Event Name,Survey Identifier,Pets (choice=Cat),Pets (choice=Dog),Complete?\n1,Pre (Arm 1: Pupils),Kim,Unchecked,Checked,Complete',
    );
    expect(rows).toEqual([{ line: 2, participant: '1', wave: 'pre', answers: { pets: ['Dog'] } }]);
    expect(warnings).toEqual([expect.stringContaining('"Survey Identifier"')]);
  });
});

describe('a LimeSurvey export', () => {
  it('is read with codes, by its tokens', async () => {
    const survey = await read(
      'id,submitdate,lastpage,token,ipaddr,refurl,Q1,Q1[other],Q2[SQ001],Q2[SQ002],Q3[SQ001],Q3[SQ002],interviewtime,Q1Time\n' +
        '1,,2,k7,,,-oth-,Yes,,Y,A1,A4,31.5,2\n2,,1,k8,,,A2,,,,,,3,1',
    );
    expect(survey).toMatchObject({
      format: 'limesurvey',
      participantHeader: 'token',
      warnings: [expect.stringContaining('"ipaddr", "refurl"')],
    });
    expect(survey.types).toEqual({ q1: 'single', q1_other: 'text', q2: 'multiple', q3: 'matrix' });
    expect(survey.answers).toEqual([
      { q1: 'other', q1_other: 'Yes', q2: ['SQ002'], q3: { sq001: 'A1', sq002: 'A4' } },
      { q1: 'A2' },
    ]);
  });

  it('is read with codes and texts, where N/A is a question not shown', async () => {
    const { instrument, answers } = await read(
      csv(
        [
          'id. Response ID',
          'submitdate. Date submitted',
          'lastpage. Last page',
          'Q2[SQ001]. Devices? [Phone]',
          'Q2[SQ002]. Devices? [Tablet]',
        ],
        [1, '', 1, 'Yes', 'No'],
        [2, '', 1, 'No', 'No'],
        [3, '', 1, 'N/A', 'N/A'],
      ),
      { enrol: true },
    );
    const options = [
      { value: 'SQ001', text: 'Phone' },
      { value: 'SQ002', text: 'Tablet' },
    ];
    expect(instrument.items).toEqual([{ name: 'q2', text: 'Devices?', required: false, type: 'multiple', options }]);
    expect(answers).toEqual([{ q2: ['SQ001'] }, { q2: [] }]);
  });
});

describe('a Google Forms export', () => {
  const file = (timestamp: string) =>
    csv(
      [timestamp, 'Username', 'Your code', 'How easy? [Top advert]', 'How easy? [Side advert]', 'Why?', 'Why?'],
      ['26.06.2025 12:29:01', 'kim@example.org', '01', 'Very easy', 'Hard', 'big', 'small'],
    );
  const mapping = { columns: { participant: 'Your code' } };

  it.each(['Timestamp', 'Zeitstempel', 'Laika zīmogs'])('is known by its %s', async (timestamp) => {
    const { format, answers } = await read(file(timestamp), mapping);
    expect(format).toBe('google-forms');
    expect(answers).toEqual([
      { how_easy: { top_advert: 'Very easy', side_advert: 'Hard' }, why: 'big', why_2: 'small' },
    ]);
  });

  it('matches the questionnaire inferred from it', async () => {
    const { instrument, rows } = await read(file('Timestamp'), mapping);
    expect((await read(file('Timestamp'), mapping, instrument.items)).rows).toEqual(rows);
  });

  it('may have codes put before the timestamp, and gaps to fill in a question', async () => {
    const survey = await read('participant,Timestamp,I am ___ years old?\na,1/2/2025 9:00:00,9');
    expect(survey).toMatchObject({ format: 'google-forms', answers: [{ i_am_years_old: 9 }] });
  });

  it('has no ids to enrol by', async () => {
    expect((await refusal(file('Timestamp'), { enrol: true })).message).toMatch(/"Your code".*no response ids/);
  });

  it('may have a header of more than a hundred lines', async () => {
    const long = csv(
      ['Timestamp', `Read this.${'\nAnd this.'.repeat(150)}\nAgreed?`, 'participant'],
      ['1/2/2025 9:00:00', 'Yes', 'a'],
    );
    expect((await read(long)).rows).toMatchObject([{ line: 153, participant: 'a' }]);
  });
});
