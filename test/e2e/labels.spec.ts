import { expect, it } from '@jest/globals';
import { admin, csvOf, expectProblem, ok } from '../support/api.js';
import { csv, newStudy } from '../support/studies.js';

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

it('exports labels in either shape, which import again as they were, adjudications too', async () => {
  const { study, item } = await ready();
  await ok(
    study.upload('labels', csv('participant,task,start,end,x,y', 'a,read,,,read,skim', 'a,read,0,500,SKIM,'), {
      scheme: 'mode',
    }),
  );
  await ok(study.post('/adjudications', { ...item, value: 'read', reason: '=Slow enough' }));
  const exported = (name, scheme) => study.get(`/exports/${name}.csv?scheme=${scheme}`).expect(200);
  const wide = (await exported('labels-wide', 'mode')).text;
  expect(wide).toBe(
    csv(
      'participant,task,start,end,stimulus,aoi,adjudicated,x,y',
      'a,read,,,,,read,read,skim',
      'a,read,0,500,,,,skim,',
    ),
  );
  expect((await csvOf(exported('labels', 'mode')))[0]).toMatchObject({
    annotator: 'adjudicated',
    note: "'=Slow enough",
  });

  for (const shape of ['labels', 'labels-wide']) {
    await ok(study.upload('labels', (await exported(shape, 'mode')).text, { scheme: shape }));
    expect((await exported('labels-wide', shape)).text).toBe(wide);
    expect((await csvOf(exported('gold', shape))).map(({ value, basis }) => `${value} ${basis}`)).toEqual([
      'read adjudicated',
      'skim unanimous',
    ]);
  }
});

it('settles an item by a majority only where the scheme says so', async () => {
  const { study } = await ready();
  await ok(study.upload('labels', csv('participant,task,x,y,z', 'a,read,read,skim,skim'), { scheme: 'mode' }));
  const gold = async () => (await csvOf(study.get('/exports/gold.csv?scheme=mode')))[0];
  expect(await gold()).toMatchObject({ value: '', basis: 'disputed' });
  await ok(study.post('/schemes', { name: 'mode', gold: 'majority' }));
  expect(await gold()).toMatchObject({ value: 'skim', basis: 'majority' });
});

it('has a codebook, ready-made or its own, and an order only where one is known', async () => {
  const { study } = await ready();
  const save = (scheme) => study.post('/schemes', { name: 'other', ...scheme });
  const { values, definitions } = await ok(save({ preset: 'search-roles' }));
  expect([values.length, Object.keys(definitions).sort()]).toEqual([7, values.toSorted()]);
  await expectProblem(save({ definitions: { powr: 'Fast' } }), 400, 'invalid-input', 'Did you mean "power"');
  await ok(save({ values: [], ordered: true }));
  await expectProblem(
    study.upload('labels', labels('a,read,x,high,,,'), { scheme: 'other' }),
    422,
    'value-not-in-scheme',
    'number',
  );
});

it('takes no column of other values for an annotator, and imports its own export of signed values again', async () => {
  const study = await newStudy(['a', 'b']);
  const wide = csv('participant,task,A,B,age', 'a,t,-1,-1,7', 'b,t,+,-1,8');
  await expectProblem(study.upload('labels', wide, { scheme: 'first' }), 422, 'ambiguous-file', '"age"');
  await ok(study.upload('labels', wide, { scheme: 'first', annotators: ['A', 'B'] }));
  await ok(study.upload('labels', (await study.get('/exports/labels.csv?scheme=first')).text, { scheme: 'again' }));
  expect((await ok(study.get('/labels?scheme=again'))).items.map(({ value }) => value).sort()).toEqual([
    '+',
    '-1',
    '-1',
    '-1',
  ]);
});
