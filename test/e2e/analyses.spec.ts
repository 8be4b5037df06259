import { beforeAll, describe, expect, it } from '@jest/globals';
import { LEARNER_NAMES } from '../../src/science/learn/learners/registry.js';
import { eventually, expectProblem, ok, sql } from '../support/api.js';
import {
  CODES,
  CONSENT,
  csv,
  fixationsCsv,
  fixationsOf,
  newStudy,
  recordingOf,
  rosterCsv,
  SPEED,
  studyWithData,
  train,
} from '../support/studies.js';

let study;
beforeAll(async () => {
  study = await studyWithData();
});

const untested = (name, settings) => train(study, { ...SPEED, name, permutations: 0, ...settings });
const predict = (name, input) => study.post(`/analyses/${name}/predictions`, input);

describe('a run', () => {
  it.each(LEARNER_NAMES.filter((name) => name !== 'majority' && name !== 'clicks'))(
    'learns with %s, and its model serves',
    async (learner) => {
      const run = await untested(learner, { learners: [learner], features: ['gaze.durationMeanMs'] });
      expect(run).toMatchObject({
        verdict: 'untested',
        pValue: null,
        model: { learner },
        outcome: { auc: { value: 1 } },
      });
      expect(await ok(predict(learner, { fixations: fixationsOf('p41') }))).toMatchObject({
        class: 'fast',
        verdict: 'untested',
      });
    },
  );

  it('finds no evidence with majority, and says so with each prediction', async () => {
    expect((await train(study, { ...SPEED, name: 'majority', learners: ['majority'] })).verdict).toBe('no-evidence');
    expect((await ok(predict('majority', { fixations: fixationsOf('p41'), modelVersion: 1 }))).verdict).toBe(
      'no-evidence',
    );
  });

  it('takes where, minus and classes, and keeps the target out of the features', async () => {
    await ok(
      study.upload(
        'participants',
        csv(
          'participant,before',
          CODES.map((code) => `${code},20`),
        ),
      ),
    );
    const { outcome } = await untested('gain', {
      target: { from: 'participant.age', minus: 'participant.before', classes: { cut: [3], names: ['low', 'high'] } },
      where: { 'participant.speed': 'slow' },
      features: ['gaze.durationMeanMs', 'participant.*'],
    });
    // The slow readers are 20 to 27, and a gain of exactly 3 goes up.
    expect(outcome).toMatchObject({ classes: { low: 3, high: 5 }, folds: 3, leftOut: { notSelected: 8 } });
    expect(outcome.ruledOut.sort()).toEqual(['participant.age', 'participant.before']);
  });

  it('keeps rows from which its AUC can be checked', async () => {
    const run = await untested('age', {
      target: { from: 'participant.age', classes: { cut: [24], names: ['young', 'old'] } },
    });
    const { items } = await ok(study.get(`/runs/${run.id}/rows`));
    const old = run.outcome.perClass.findIndex(({ name }) => name === 'old');
    const scoresOf = (name) => items.filter((row) => row.class === name).map((row) => row.probabilities[old]);
    const wins = scoresOf('old').flatMap((a) => scoresOf('young').map((b) => (Math.sign(a - b) + 1) / 2));
    expect(items.map((row) => row.participant)).toEqual(CODES);
    expect(wins.reduce((sum, win) => sum + win) / wins.length).toBeCloseTo(run.outcome.auc.value, 12);
  });

  it('gives the same result for the same data and seed, in whatever order the data came', async () => {
    const reversed = await newStudy();
    await ok(reversed.upload('participants', rosterCsv(CODES.toReversed()), { consent: CONSENT }));
    await ok(reversed.upload('fixations', fixationsCsv(CODES.toReversed())));
    const analysis = { name: 'same', target: 'participant.speed', features: ['gaze.angleMeanDeg'], seed: 7 };
    const [a, b] = [await train(study, analysis), await train(reversed, analysis)];
    expect([b.outcome, b.pValue]).toEqual([a.outcome, a.pValue]);
  });

  it('is not repeated until its data or its analysis changes', async () => {
    const own = await studyWithData();
    const first = await train(own);
    expect((await train(own)).id).toBe(first.id);
    await ok(own.send('patch', '/participants/p00', { attributes: { speed: null } }));
    expect(await ok(own.get(`/runs/${first.id}`))).toEqual({ ...first, dataChanged: true });
    expect(await train(own)).toMatchObject({ number: 2, outcome: { rows: 15, leftOut: { noClass: 1 } } });
    expect((await train(own, { ...SPEED, seed: 2 })).number).toBe(3);

    const version = async (modelVersion?) =>
      (await ok(own.post('/analyses/speed/predictions', { fixations: fixationsOf('p01'), modelVersion }))).modelVersion;
    expect([await version(), await version(3)]).toEqual([1, 3]);
  });

  it('shows its scores before the test against chance ends, and serves only after', async () => {
    await ok(study.post('/analyses', { ...SPEED, name: 'slow', learners: ['ml-logistic-regression'] }));
    const { body } = await study.post('/analyses/slow/runs?waitS=0').expect(202);
    const read = () => ok(study.get(`/runs/${body.id}`));
    expect(await eventually(read, (run) => run.outcome)).toMatchObject({ verdict: null, job: { status: 'running' } });
    await expectProblem(predict('slow', { fixations: fixationsOf('p01') }), 409, 'no-model');
    expect(await eventually(read, (run) => run.verdict)).toMatchObject({ pValue: 1 / 60, permutations: 59 });
  });

  it.each([
    [{ where: { 'participant.speed': 'slow' } }, /one class, "slow"/],
    [{ where: { participant: ['p00', 'p01', 'p02'] } }, /too few participants.*"fast" has 1/],
    [{ where: { 'participant.speed': ['slow', 'Fast'] } }, /Did you mean "fast"/],
    [{ target: 'participant.sped' }, /Did you mean "participant.speed"/],
  ])('says why %j cannot be validated', async (settings, why) => {
    await ok(study.post('/analyses', { ...SPEED, name: 'doomed', ...settings }));
    await expectProblem(study.post('/analyses/doomed/runs'), 422, 'cannot-validate', why);
  });

  it('is never started from an analysis that is not well defined', async () => {
    await expectProblem(
      study.post('/analyses', { ...SPEED, name: 'bad', learners: ['logistc'] }),
      422,
      'invalid-analysis',
      /"logistic"/,
    );
    await expectProblem(study.post('/analyses/bad/runs'), 404, 'not-found');
  });
});

describe('a prediction', () => {
  beforeAll(async () => {
    await ok(
      study.upload('aois', csv('stimulus,aoi,x,y,width,height', 'read,left,0,0,205,500', 'read,right,205,0,500,500')),
    );
    await untested('rich', { features: ['gaze', 'aoi', 'participant.age'] });
  });
  const sent = { task: 'read', fixations: fixationsOf('p03'), values: { 'participant.Age': 21 } };

  it('is the same for data in the request as for the same data stored', async () => {
    const { id: recordingId } = await recordingOf(study, 'p03');
    const stored = await ok(predict('rich', { recordingId }));
    const botched = [
      { x: null, y: null, durationMs: 80 },
      { x: 1, y: 1, startMs: 9, endMs: 9 },
    ];
    const live = await ok(predict('rich', { ...sent, fixations: [...sent.fixations.toReversed(), ...botched] }));
    expect(live.probabilities).toEqual(stored.probabilities);
    const columns = Object.keys(sent.fixations[0]).map((key) => [key, sent.fixations.map((fixation) => fixation[key])]);
    const byColumn = { ...sent, fixations: undefined, fixationColumns: Object.fromEntries(columns) };
    expect(await ok(predict('rich', byColumn))).toEqual(live);
    expect((await ok(study.get(`/recordings/${recordingId}/predictions`))).items).toEqual([stored]);
  });

  it('is refused by a model that learned from another version of its features', async () => {
    const { id } = await untested('outdated', {});
    await sql(`UPDATE "Run" SET versions = versions || '{"gaze": 0}' WHERE id = $1`, [id]);
    await expectProblem(predict('outdated', sent), 409, 'no-model', 'another version of the "gaze" features');
    await ok(study.post('/analyses/outdated/runs'));
    await ok(study.post('/analyses/outdated/promote', { version: 2 }));
    expect((await ok(predict('outdated', sent))).modelVersion).toBe(2);
  });

  it('imputes a value only when told that it is unknown', async () => {
    await expectProblem(predict('rich', { ...sent, values: {} }), 422, 'missing-features', 'participant.age');
    expect((await ok(predict('rich', { ...sent, values: { 'participant.age': null } }))).class).toBe('fast');
  });

  it.each([
    [{ task: undefined }, 422, 'missing-features', /AOIs/],
    [{ fixations: [] }, 422, 'missing-features', /fixations/],
    [
      {
        fixations: [
          { x: 1, y: 1, durationMs: 1 },
          { x: '2', y: 1, durationMs: 1 },
        ],
      },
      400,
      'invalid-input',
      /fixations\[1\]\.x/,
    ],
    [{ fixations: [{ x: 1, y: 1, duration: 1 }] }, 400, 'invalid-input', /durationMs/],
    [{ fixations: [{ x: 1, y: 1, durationMs: 1, stimulus: 'a\0' }] }, 400, 'invalid-input', /NUL/],
    [
      { fixations: undefined, fixationColumns: { x: [1, 2], y: [1] } },
      400,
      'invalid-input',
      /y: must be a list as long/,
    ],
    [{ fixationColumns: { x: [1] } }, 400, 'invalid-input', /either/],
    [{ values: { 'participant.age': 'old' } }, 400, 'invalid-input', /participant.age/],
    [{ modelVersion: 9 }, 404, 'not-found', /model 9/],
  ])('refuses %j', async (change, status, code, detail) => {
    await expectProblem(predict('rich', { ...sent, ...change }), status, code, detail);
  });
});
