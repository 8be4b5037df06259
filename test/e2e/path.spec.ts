import { expect, it } from '@jest/globals';
import { admin, apiFor, ok } from '../support/api.js';
import { CODES, CONSENT, fixationsCsv, fixationsOf, recordingOf, speedOf } from '../support/studies.js';

const ANALYSIS = { name: 'pace', target: 'label.pace', features: ['gaze'] };
const ANSWER = { verdict: 'better-than-chance', modelVersion: 1 };

// The second annotator disagrees about one of the 16, so observed is 15/16 and chance is 1/2.
const labelsOf = (code) => [
  { annotator: 'first', value: speedOf(code) },
  { annotator: 'second', value: code === 'p00' ? 'fast' : speedOf(code) },
];
const AGREEMENT = { items: 16, observed: 15 / 16, cohenKappa: 7 / 8 };

it('registers, uploads, labels, trains and predicts over REST', async () => {
  const { id } = await ok(admin().post('/studies', { name: 'Over REST' }));
  const study = admin().in(id);
  for (const code of CODES) {
    await study.post('/participants', { code, attributes: { Age: 30 } }).expect(201);
    await study.post(`/participants/${code}/consents`, CONSENT).expect(201);
  }
  await study.upload('fixations', fixationsCsv()).expect(201);

  await ok(study.post('/schemes', { name: 'pace', values: ['slow', 'fast'] }));
  for (const code of CODES) {
    const { id: recordingId } = await recordingOf(study, code);
    for (const label of labelsOf(code)) await ok(study.post('/labels', { scheme: 'pace', recordingId, ...label }));
  }
  expect(await ok(study.get('/schemes/pace/agreement'))).toMatchObject(AGREEMENT);

  await ok(study.post('/analyses', ANALYSIS));
  const { body: run } = await study.post('/analyses/pace/runs').expect(201);
  expect(run).toMatchObject({ verdict: 'better-than-chance', outcome: { rows: 15, leftOut: { disputed: 1 } } });

  const client = apiFor((await ok(study.post('/clients', { name: 'App' }))).key).in(id);
  const stored = await ok(
    client.post('/analyses/pace/predictions', { recordingId: (await recordingOf(study, 'p01')).id }),
  );
  expect(stored).toMatchObject({ ...ANSWER, class: 'fast', seenInTraining: true, modelId: run.model.id });
  const sent = await ok(client.post('/analyses/pace/predictions', { fixations: fixationsOf('p40') }));
  expect(sent).toMatchObject({ ...ANSWER, class: 'slow', seenInTraining: false });
  expect(sent.probabilities.slow + sent.probabilities.fast).toBeCloseTo(1, 12);
});

it('registers, uploads, labels, trains and predicts over GraphQL', async () => {
  const { createStudy } = await ok(admin().graphql('mutation { createStudy(input: { name: "Over GraphQL" }) { id } }'));
  const studyId = createStudy.id;
  const mutate = async (name, type, input, fields = 'id', api = admin(), more = '') => {
    const mutation = `mutation ($input: ${type}!) { ${name}(studyId: "${studyId}", input: $input ${more}) { ${fields} } }`;
    return (await ok(api.graphql(mutation, { input })))[name];
  };
  const read = async (fields) => (await ok(admin().graphql(`{ study(studyId: "${studyId}") { ${fields} } }`))).study;

  for (const code of CODES) await mutate('registerParticipant', 'RegisterParticipant', { code, consent: CONSENT });
  // Files are REST only.
  await admin().in(studyId).upload('fixations', fixationsCsv()).expect(201);

  await mutate('saveScheme', 'SaveScheme', { name: 'pace' });
  const { participants } = await read(
    'participants { items { code recordings { items { id features { values } } } } }',
  );
  const recordings = Object.fromEntries(participants.items.map(({ code, recordings }) => [code, recordings.items[0]]));
  expect(recordings.p03.features.values['gaze.fixationCount']).toBe(4);
  for (const code of CODES) {
    for (const label of labelsOf(code)) {
      await mutate('submitLabel', 'SubmitLabel', { scheme: 'pace', recordingId: recordings[code].id, ...label });
    }
  }
  expect(await read('agreement(scheme: "pace") { items observed cohenKappa }')).toEqual({ agreement: AGREEMENT });

  await mutate('saveAnalysis', 'SaveAnalysis', ANALYSIS);
  const start = `mutation { startRun(studyId: "${studyId}", analysis: "pace") { verdict outcome { rows auc { value } } } }`;
  expect(await ok(admin().graphql(start))).toEqual({
    startRun: { verdict: 'better-than-chance', outcome: { rows: 15, auc: { value: 1 } } },
  });

  const client = apiFor((await mutate('createClient', 'CreateClient', { name: 'App' }, 'key')).key);
  const predict = (input) =>
    mutate('predict', 'Predict', input, 'class probabilities verdict modelVersion', client, 'analysis: "pace"');
  const stored = await predict({ recordingId: recordings.p01.id });
  expect(stored).toMatchObject({ ...ANSWER, class: 'fast' });
  expect(await predict({ fixations: fixationsOf('p01') })).toEqual(stored);
});
