import { expect, it } from '@jest/globals';
import { csvOf, eventually, expectProblem, ok, sql } from '../support/api.js';
import {
  CODES,
  CONSENT,
  csv,
  fixationsCsv,
  fixationsOf,
  newMember,
  newStudy,
  recordingOf,
  rosterCsv,
  SPEED,
  studyWithData,
  train,
} from '../support/studies.js';

it('refuses every kind of data for a participant with no consent', async () => {
  const study = await newStudy();
  await ok(study.upload('participants', csv('participant,consent', 'p00,Yes', 'p01,no', 'p02,'), { consent: CONSENT }));
  for (const code of ['p01', 'p02']) {
    for (const call of [
      () => study.upload('fixations', fixationsCsv(['p00', code])),
      () => study.upload('events', csv('participant,task,time,type', `${code},read,0,click`)),
      () => study.upload('recordings', csv('participant,task', `${code},read`)),
      () => study.upload('labels', csv('participant,task,annotator,value', `${code},read,a,v`), { scheme: 'kind' }),
      () => study.post('/recordings', { participant: code, task: 'read' }),
    ]) {
      await expectProblem(call(), 403, 'no-consent', `"${code}" has no consent`);
    }
  }
  expect(await ok(study.get('/counts'))).toEqual({
    participants: 3,
    recordings: 0,
    samples: 0,
    fixations: 0,
    events: 0,
    labels: 0,
  });
  const analyst = await newMember(study, 'analyst');
  expect((await ok(analyst.get('/participants'))).items.map(({ code }) => code)).toEqual(['p00']);

  await ok(study.post('/participants/p01/consents', CONSENT));
  await ok(study.upload('fixations', fixationsCsv(['p00', 'p01'])));
});

it('holds each scope to its own kind of data', async () => {
  const study = await studyWithData();
  const consent = { ...CONSENT, scopes: ['gaze'] };
  await ok(study.post('/participants', { code: 'p20', attributes: { speed: 'slow' }, consent }));
  await expectProblem(
    study.upload('events', csv('participant,task,time,type', 'p20,read,0,click')),
    403,
    'no-consent',
    '"events"',
  );
  await ok(study.upload('fixations', fixationsCsv(['p20'])));
  expect((await train(study)).outcome).toMatchObject({ rows: 16, leftOut: { noConsent: 1 } });
});

it('stops using data whose consent a corrected roster takes away', async () => {
  const study = await studyWithData();
  await train(study);
  const { id: recordingId } = await recordingOf(study, 'p00');
  await ok(study.upload('participants', rosterCsv(CODES.slice(1)), { consent: CONSENT, replaces: study.rosterId }));

  for (const table of ['fixations', 'features']) {
    expect(new Set((await csvOf(study.get(`/${table}.csv`))).map((row) => row.participant))).toEqual(
      new Set(CODES.slice(1)),
    );
  }
  await expectProblem(study.get(`/recordings/${recordingId}/features`), 404, 'not-found');
  await expectProblem(
    study.post('/analyses/speed/predictions', { fixations: fixationsOf('p01') }),
    409,
    'no-model',
    'retired',
  );
  expect((await train(study)).outcome.rows).toBe(15);
});

it('keeps serving when a roster is replaced by one with the same consents', async () => {
  const study = await studyWithData();
  await train(study);
  await ok(study.upload('participants', rosterCsv([...CODES, 'p20']), { consent: CONSENT, replaces: study.rosterId }));
  expect((await ok(study.post('/analyses/speed/predictions', { fixations: fixationsOf('p01') }))).modelVersion).toBe(1);
});

it('erases a participant who withdraws from every table, and from models', async () => {
  const study = await studyWithData();
  const run = await train(study);
  const recording = await recordingOf(study, 'p00');
  await ok(study.upload('labels', csv('participant,task,annotator,value', 'p00,read,a,v'), { scheme: 'kind' }));
  await ok(study.post('/analyses/speed/predictions', { recordingId: recording.id }));
  const { id } = await ok(study.get('/participants/p00'));
  const tables = await sql(
    `SELECT table_name FROM information_schema.columns WHERE column_name = 'participantId' ORDER BY 1`,
  );
  const rowsInEach = () =>
    Promise.all(
      tables.map(
        async ({ table_name }) => (await sql(`SELECT 1 FROM "${table_name}" WHERE "participantId" = $1`, [id])).length,
      ),
    );
  expect(await rowsInEach()).not.toContain(0);

  expect(await ok(study.post('/withdrawals', { participant: 'p00' }))).toEqual({ known: true, modelsRetired: 1 });
  expect(await rowsInEach()).toEqual(tables.map(() => 0));
  expect(await sql('SELECT parameters FROM "Model" WHERE id = $1', [run.model.id])).toEqual([{ parameters: null }]);
  expect((await ok(study.get(`/runs/${run.id}`))).outcome).toEqual(run.outcome);
  await expectProblem(study.post('/analyses/speed/predictions', { fixations: fixationsOf('p01') }), 409, 'no-model');
  expect(await train(study, SPEED)).toMatchObject({ number: 2, outcome: { rows: 15 } });
});

it("skips and counts a withdrawn code's rows, and never lets it back", async () => {
  const study = await newStudy();
  await ok(study.post('/withdrawals', { participant: 'p00' }));
  await ok(study.upload('participants', rosterCsv(), { consent: CONSENT }));
  const { rows, warnings } = await ok(study.upload('fixations', fixationsCsv()));
  expect({ rows, warnings }).toMatchObject({
    rows: 60,
    warnings: [{ message: expect.stringContaining('withdrawn'), count: 4 }],
  });
  await expectProblem(study.post('/participants', { code: 'p00', consent: CONSENT }), 409, 'withdrawn');
  expect((await ok(study.get('/counts'))).participants).toBe(15);
});

it.each([
  ['before', (tables) => tables],
  ['after', (tables) => tables.toReversed()],
])('lets a "no" stand that comes %s a table with no consent column', async (_, inOrder) => {
  const study = await newStudy();
  for (const table of inOrder([csv('participant,consent', 'p00,yes', 'p01,no'), rosterCsv(['p00', 'p01'])])) {
    await ok(study.upload('participants', table, { consent: CONSENT }));
  }
  await expectProblem(study.upload('fixations', fixationsCsv(['p01'])), 403, 'no-consent');
  await ok(study.upload('fixations', fixationsCsv(['p00'])));
});

it('honours a narrower consent, and retires a model only for a scope that it rests on', async () => {
  const study = await studyWithData();
  await train(study);
  const narrow = (scopes) => ok(study.post('/participants/p00/consents', { ...CONSENT, scopes }));
  const predict = () => study.post('/analyses/speed/predictions', { fixations: fixationsOf('p01') });
  await narrow(['gaze', 'training']);
  await ok(predict());
  await narrow(['gaze']);
  await expectProblem(predict(), 409, 'no-model');
  await ok(study.upload('participants', `${rosterCsv()}\n`, { consent: CONSENT, replaces: study.rosterId }));
  expect((await train(study)).outcome).toMatchObject({ rows: 15, leftOut: { noConsent: 1 } });
});

it('leaves no trace of a withdrawn participant in the names of their files or in reasons for failure', async () => {
  const study = await studyWithData();
  await ok(study.post('/participants', { code: 'MARK', attributes: { speed: 'MARK-value' }, consent: CONSENT }));
  const ownFile = (task) =>
    study.upload('fixations', csv('x,y,duration', '1,1,100'), { constants: { participant: 'MARK', task } });
  await ok(ownFile('read'));
  await ok(study.post('/analyses', SPEED));
  await expectProblem(study.post('/analyses/speed/runs'), 422, 'cannot-validate', 'MARK-value');

  await ok(study.post('/withdrawals', { participant: 'MARK' }));
  await ok(ownFile('late'));
  for (const path of ['/imports', '/results.json', '/analyses/speed/runs'])
    expect((await study.get(path)).text).not.toContain('MARK');
});

it('withdraws participants while clients keep asking about them', async () => {
  const study = await studyWithData();
  for (const code of CODES.slice(0, 4)) {
    await train(study, { ...SPEED, permutations: 0 });
    const { id: recordingId } = await recordingOf(study, code);
    const ask = () => study.post('/analyses/speed/predictions', { recordingId });
    await ok(ask());
    const clients = [1, 2, 3, 4].map(() => eventually(ask, ({ status }) => status !== 200, 0));
    await ok(study.post('/withdrawals', { participant: code }));
    for (const { body } of await Promise.all(clients)) expect(['no-model', 'not-found']).toContain(body.code);
  }
});

it('takes no identity as an attribute', async () => {
  const study = await newStudy();
  await expectProblem(
    study.post('/participants', { code: 'a', attributes: { email: 'a@mail.example' } }),
    400,
    'invalid-input',
    'identity',
  );
});
