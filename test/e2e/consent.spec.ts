import { expect, it } from '@jest/globals';
import { csvOf, expectProblem, ok } from '../support/api.js';
import {
  CODES,
  CONSENT,
  csv,
  fixationsCsv,
  fixationsOf,
  isRetired,
  newMember,
  newStudy,
  recordingOf,
  rosterCsv,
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
  const run = await train(study);
  const { id: recordingId } = await recordingOf(study, 'p00');
  await ok(study.upload('participants', rosterCsv(CODES.slice(1)), { consent: CONSENT, replaces: study.rosterId }));

  for (const table of ['fixations', 'features']) {
    expect(new Set((await csvOf(study.get(`/exports/${table}.csv`))).map((row) => row.participant))).toEqual(
      new Set(CODES.slice(1)),
    );
  }
  await expectProblem(study.get(`/recordings/${recordingId}/features`), 404, 'not-found');
  expect(await isRetired(study, run)).toBe(true);
  expect((await train(study)).outcome.rows).toBe(15);
});

it('keeps serving when a roster is replaced by one with the same consents', async () => {
  const study = await studyWithData();
  await train(study);
  await ok(study.upload('participants', rosterCsv([...CODES, 'p20']), { consent: CONSENT, replaces: study.rosterId }));
  expect((await ok(study.post('/analyses/speed/predictions', { fixations: fixationsOf('p01') }))).modelVersion).toBe(1);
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
  const run = await train(study);
  const narrow = (scopes) => ok(study.post('/participants/p00/consents', { ...CONSENT, scopes }));
  await narrow(['gaze', 'training']);
  expect(await isRetired(study, run)).toBe(false);
  await narrow(['gaze']);
  expect(await isRetired(study, run)).toBe(true);
  await ok(study.upload('participants', `${rosterCsv()}\n`, { consent: CONSENT, replaces: study.rosterId }));
  expect((await train(study)).outcome).toMatchObject({ rows: 15, leftOut: { noConsent: 1 } });
});
