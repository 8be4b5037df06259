import { expect, it } from '@jest/globals';
import { currentFeatures } from '../../src/modules/features/current-features.js';
import { Database } from '../../src/platform/database/database.js';
import { FEATURE_SETS } from '../../src/science/feature-sets.js';
import { csvOf, ok, sql } from '../support/api.js';
import { csv, newStudy, recordingOf } from '../support/studies.js';

const fixations = (...rows) => csv('participant,task,start,end,x,y', rows);

const plantWrongCount = (id) =>
  sql(`UPDATE "FeatureRow" SET values = values || '{"fixationCount": 99}' WHERE "recordingId" = $1 AND set = 'gaze'`, [
    id,
  ]);

async function extracted() {
  const study = await newStudy(['a']);
  const { id: importId } = await ok(study.upload('fixations', fixations('a,read,200,500,30,40', 'a,read,0,100,0,0')));
  const { id } = await recordingOf(study, 'a');
  expect((await ok(study.post('/extractions'))).job.status).toBe('succeeded');
  return { study, importId, id, features: async () => (await ok(study.get(`/recordings/${id}/features`))).values };
}

it('serves stored features while they are current', async () => {
  const { id, features } = await extracted();
  expect(await features()).toMatchObject({
    'gaze.durationMeanMs': 200,
    'gaze.distanceSumPx': 50,
    'gaze.leftwardShare': 0,
  });
  await plantWrongCount(id);
  expect((await features())['gaze.fixationCount']).toBe(99);
});

it('computes a set again once its version has risen', async () => {
  const { study, id } = await extracted();
  await plantWrongCount(id);
  const db = new Database(process.env.TEST_DATABASE_URL, 1);
  const count = async () => (await currentFeatures(db, study.id, [id])).of(id)['gaze.fixationCount'];
  const before = await count();
  FEATURE_SETS.gaze.version++;
  expect([before, await count().finally(() => db.$disconnect())]).toEqual([99, 2]);
});

it('follows fixations as they are appended, replaced and deleted', async () => {
  const { study, importId, features } = await extracted();
  const { id: appended } = await ok(study.upload('fixations', fixations('a,read,600,650,0,0')));
  expect((await features())['gaze.durationSumMs']).toBe(450);
  await ok(study.upload('fixations', fixations('a,read,0,10,0,0'), { replaces: importId }));
  expect((await features())['gaze.durationSumMs']).toBe(60);
  await study.delete(`/imports/${appended}`).expect(204);
  expect(await csvOf(study.get('/exports/features.csv'))).toMatchObject([
    { 'gaze.durationSumMs': '10', 'gaze.durationSdMs': '' },
  ]);
});

it('follows AOIs as they come and go, and passes over words', async () => {
  const { study, features } = await extracted();
  const aois = `/stimuli/${(await ok(study.get('/stimuli'))).items[0].id}/aois`;
  await ok(study.post(aois, { name: 'word', kind: 'word', x: 0, y: 0, width: 5, height: 5 }));
  expect(Object.keys(await features())).not.toContain('aoi.scanpath');

  await ok(study.post(aois, { name: 'page', x: 0, y: 0, width: 100, height: 100 }));
  const logo = await ok(study.post(aois, { name: 'logo', x: 0, y: 0, width: 10, height: 10 }));
  expect((await csvOf(study.get('/exports/features.csv')))[0]['aoi.scanpath']).toBe('logo page');
  await study.delete(`${aois}/${logo.id}`).expect(204);
  expect((await features())['aoi.scanpath']).toBe('page page');
});

it('exports a recording with no data as empty cells, and attempts where there are several', async () => {
  const { study } = await extracted();
  await ok(study.post('/recordings', { participant: 'a', task: 'read', attempt: 2 }));
  const rows = await csvOf(study.get('/exports/features.csv'));
  expect(rows.map((row) => [row.attempt, row['gaze.fixationCount']])).toEqual([
    ['1', '2'],
    ['2', ''],
  ]);
  expect(Object.keys(rows[0]).filter((name) => name.startsWith('aoi.'))).toEqual([]);
});
