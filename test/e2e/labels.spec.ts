import { expect, it } from '@jest/globals';
import { admin, expectProblem, ok } from '../support/api.js';
import { csv, newMember, newStudy } from '../support/studies.js';

const labels = (...rows) => csv('participant,task,annotator,value,start,end,aoi', rows);

async function ready() {
  const study = await newStudy(['a']);
  const { id: recordingId } = await ok(study.post('/recordings', { participant: 'a', task: 'read' }));
  await ok(study.post('/schemes', { name: 'Mode', values: ['read', 'skim'] }));
  await ok(study.upload('aois', csv('stimulus,aoi,x,y,width,height', 'read,logo,0,0,9,9')));
  return { study, item: { scheme: 'mode', recordingId } };
}

it('keeps a recording, a span and an AOI apart as items, whichever way they were labelled', async () => {
  const { study, item } = await ready();
  await ok(
    study.upload(
      'labels',
      labels('a,read,x,read,,,', 'a,read,x,SKIM,0,500,', 'a,read,x,read,500,900,', 'a,read,x,skim,,,logo'),
      { scheme: 'mode' },
    ),
  );
  for (const label of [
    { value: 'read' },
    { value: 'skim', startMs: 0, endMs: 500 },
    { value: 'skim', startMs: 500, endMs: 900 },
    { value: 'skim', aoi: 'logo' },
    { value: 'read', startMs: 0, endMs: 1 },
  ]) {
    await ok(study.post('/labels', { ...item, annotator: 'y', ...label }));
  }
  expect(await ok(study.get('/schemes/mode/agreement'))).toMatchObject({
    items: 4,
    observed: 0.75,
    chance: 0.5,
    cohenKappa: 0.5,
    strength: 'moderate',
  });
});

it("hides one annotator's labels from another, and lets each revise only their own", async () => {
  const { study, item } = await ready();
  const [first, second] = [await newMember(study, 'annotator', 'first'), await newMember(study, 'annotator', 'second')];
  const theirs = await ok(first.post('/labels', { ...item, value: 'read' }));
  await ok(second.post('/labels', { ...item, value: 'read' }));
  await ok(second.post('/labels', { ...item, value: 'skim' }));

  const own = [{ annotator: 'second', value: 'skim' }];
  expect((await ok(second.get(`/labels?recordingId=${item.recordingId}`))).items).toMatchObject(own);
  const overGraphql = await ok(
    second.graphql(`{ study(studyId: "${study.id}") { labels { items { annotator value } } } }`),
  );
  expect(overGraphql.study.labels.items).toEqual(own);
  await expectProblem(second.post('/labels', { ...item, annotator: 'first', value: 'skim' }), 403, 'forbidden');
  await expectProblem(second.delete(`/labels/${theirs.id}`), 404, 'not-found');
  expect((await ok(study.get('/labels'))).items).toHaveLength(2);
});

it("hands imported labels to an account only when told to, and not for sharing the annotator's name", async () => {
  const { study } = await ready();
  await ok(study.upload('labels', labels('a,read,x,read,,,'), { scheme: 'mode' }));
  const { id } = await ok(admin().post('/accounts', { name: 'x' }));
  await expectProblem(
    study.send('put', `/members/${id}`, { role: 'annotator' }),
    409,
    'conflict',
    'already an annotator',
  );
  await ok(study.send('put', `/members/${id}`, { role: 'annotator', annotator: 'x' }));
});

it('refuses a label that does not fit, and says why', async () => {
  const { study, item } = await ready();
  const submit = (label) => study.post('/labels', { ...item, annotator: 'x', value: 'read', ...label });
  await expectProblem(submit({ value: 'scan' }), 422, 'value-not-in-scheme', 'read, skim');
  await expectProblem(submit({ startMs: 5 }), 400, 'invalid-input', 'both');
  await expectProblem(submit({ aoi: 'menu' }), 404, 'not-found', 'AOI "menu"');
  const upload = (...rows) => study.upload('labels', labels(...rows), { scheme: 'mode' });
  await expectProblem(upload('a,read,x,scan,,,'), 422, 'value-not-in-scheme', 'Line 2');
  await expectProblem(upload('a,read,x,read,,,menu'), 422, 'invalid-rows', 'no such AOI');
  await expectProblem(upload('a,read,x,read,,,', 'a,read,x,skim,,,'), 422, 'invalid-rows', 'Line 3.*earlier line');
  expect((await ok(study.get('/counts'))).labels).toBe(0);

  expect(await ok(upload('a,read,x,read,,,', 'a,read,x,read,,,'))).toMatchObject({
    rows: 1,
    warnings: [{ lines: [3] }],
  });
  await expectProblem(upload('a,read,x,read,,,'), 409, 'overlapping-import');
  await expectProblem(study.post('/schemes', { name: 'mode', values: ['skim'] }), 409, 'conflict', '"read"');
});
