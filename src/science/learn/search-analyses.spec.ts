import { describe, expect, it } from '@jest/globals';
import { createRandom } from '../stats/random.js';
import { buildDataset } from './dataset.js';
import { parseDefinition } from './definition.js';
import { checkAgainstExperts } from './experts.js';
import { modelValues, needsOf } from './model.js';
import { buildParts } from './parts.js';
import { parseProcedure } from './procedure-definition.js';
import { fitFold, planRound, TRUE_LABELS } from './round.js';
import { crossValidate, modelOf, predictOne, throughStorage } from './spec-support.js';
import { tableOf } from './table.js';
import { outcomesOf } from './target.js';
import { finish } from './work.js';

const SETS = { search: ['clicks', 'taskTimeS'] };
const candidateOf = (person: number, values: object, more = {}) => ({
  participant: `p${person}`,
  task: 't',
  attempt: 1,
  disputed: [],
  values,
  ...more,
});

describe('at a checkpoint', () => {
  const candidates = Array.from({ length: 8 }, (_, person) =>
    candidateOf(
      person,
      {
        'recording.won': person % 2,
        'recording.rating': 3,
        'recording.room': 1,
        'label.role': 'power',
        'score.ease': 2,
        'participant.age': 9,
        'search.clicks': 99,
        'search.taskTimeS': 500,
      },
      { early: new Map(person < 6 ? [[60, person === 0 ? {} : { 'search.clicks': person }]] : []) },
    ),
  );
  const features = ['search', 'recording.*', 'recording.room', 'label.*', 'score', 'participant.*'];
  const { parts, skipped } = buildParts(
    parseDefinition({ target: 'recording.won', features, checkpointsS: [600, 60] }, SETS),
    candidates,
    SETS,
  );

  it('rows are those still running, with their features so far and never those of the whole recording', () => {
    expect(parts.map(({ checkpointS, dataset }) => [checkpointS, dataset.rows.length, dataset.leftOut.ended])).toEqual([
      [null, 8, undefined],
      [60, 6, 2],
    ]);
    expect(parts[1].dataset.rows.map(({ values }) => values[0])).toEqual([null, 1, 2, 3, 4, 5]);
    expect(skipped).toEqual([{ name: null, checkpointS: 600, reason: 'No recording is still running after 600 s.' }]);
  });

  it('another analysis cannot bring the ending in with its prediction', () => {
    const role = parseDefinition({ target: 'label.role', features: ['search', 'recording.rating'] }, SETS);
    const definition = parseDefinition(
      { target: 'recording.won', features: ['predicted.role'], checkpointsS: [60] },
      SETS,
    );
    const built = buildParts({ ...definition, predictors: { role } }, candidates, SETS).parts;
    expect(built.map(({ dataset }) => dataset.predictors![0].featureNames.includes('recording.rating'))).toEqual([
      true,
      false,
    ]);
  });

  it('what could tell the end is a feature only if it is named on its own', () => {
    expect(parts[1].dataset.featureNames).toEqual(['search.clicks', 'recording.room', 'participant.age']);
    expect(parts[0].dataset.ruledOut).toEqual(['recording.won']);
  });
});

describe("another analysis's prediction", () => {
  /** The role decides success. With `telling`, the clicks show the role, and else only its label does. */
  function datasetWith(telling: boolean, change?) {
    const random = createRandom(1);
    const candidates = Array.from({ length: 60 }, (_, person) => {
      const role = person % 3;
      const values = {
        'label.role': person === 7 ? null : `role ${role}`,
        'recording.won': Number(role === 1),
        'search.clicks': random.normal() + (telling ? 8 * role : 0),
      };
      return candidateOf(person, change?.(values, person) ?? values);
    });
    const role = parseDefinition(
      { target: 'label.role', features: ['search', 'recording.*'], learners: [{ learner: 'knn', neighbours: 1 }] },
      SETS,
    );
    const definition = parseDefinition({ target: 'recording.won', features: ['predicted.role'] }, SETS);
    return buildDataset({ ...definition, predictors: { role } }, candidates, SETS);
  }

  it('carries what its features tell, and the finished model makes it for itself', () => {
    const dataset = datasetWith(true);
    expect(crossValidate(dataset).auc.value).toBeGreaterThan(0.95);
    const model = throughStorage(modelOf(dataset));
    expect(needsOf(model).featureNames).toEqual(['search.clicks']);
    expect(
      [0, 8, 16].map(
        (clicks) =>
          predictOne(
            model,
            modelValues(model, () => clicks),
          )[1] > 0.5,
      ),
    ).toEqual([false, true, false]);
  });

  it('brings in neither the label that it learned from nor the target, even for training rows', () => {
    // One neighbour would give each training row its own label back.
    const dataset = datasetWith(false);
    expect(crossValidate(dataset).auc.value).toBeLessThan(0.7);
    const model = modelOf(dataset);
    expect(predictOne(model, ['role 1'])[1]).toBeLessThan(0.7);
  });

  it("does not change for a fold when that fold's labels do", () => {
    const dataset = datasetWith(true);
    const round = planRound(tableOf(dataset), 1, TRUE_LABELS);
    const heldOut = round.folds[0].heldOut.map((row) => dataset.rows[row].participant);
    const relabelled = datasetWith(true, (values, person) =>
      heldOut.includes(`p${person}`) ? { ...values, 'label.role': 'role 2' } : values,
    );
    const [before, after] = [dataset, relabelled].map((one) =>
      finish(fitFold({ ...round, table: tableOf(one) }, 0, parseProcedure({}))),
    );
    expect([after.pipeline, after.heldOut]).toEqual([before.pipeline, before.heldOut]);
  });
});

describe('the impression', () => {
  const impression = {
    style: { from: 'score.figures', classes: { cut: 10, names: ['dependent', 'independent'] } },
    emotion: 'participant.mood',
    recall: { from: 'answer.memory.{aoi}', classes: { complete: 2, partial: 1, failed: 0 } },
  };
  const definition = parseDefinition(
    { target: { impression }, unit: 'aoi', features: ['score', 'answer', 'participant.*'] },
    SETS,
  );
  const advertsOf = (person: number, figures: number, mood: string) =>
    ['a', 'b', 'c', 'd'].map((aoi) =>
      candidateOf(
        person,
        {
          'score.figures': figures,
          'participant.mood': mood,
          'participant.age': person,
          'answer.memory.a': 2,
          'answer.memory.b': 1,
          'answer.memory.c': 0,
        },
        { aoi },
      ),
    );

  it.each([
    [10, 'calm', ['existing', 'fuzzy', 'missing', null]],
    [10, 'Stressed', ['existing', 'existing', 'missing', null]],
    [9, 'calm', ['existing', 'missing', 'missing', null]],
    [9, 'stressed', ['existing', 'fuzzy', 'missing', null]],
  ])('with %i figures found and a %s mood follows the table', (figures, mood, expected) => {
    expect(outcomesOf(definition.target, advertsOf(0, figures, mood))).toEqual(expected);
  });

  it("has none of its parts as a feature, nor another advert's recall, and refuses an unknown word", () => {
    const dataset = buildDataset(
      definition,
      [0, 1].flatMap((person) => advertsOf(person, 12, 'calm')),
      SETS,
    );
    expect(dataset).toMatchObject({ featureNames: ['participant.age'], classNames: ['existing', 'fuzzy', 'missing'] });
    expect(parseDefinition(throughStorage(definition), SETS)).toEqual(definition);
    expect(() => outcomesOf(definition.target, advertsOf(0, 12, 'glad'))).toThrow(/must be calm or stressed.*"glad"/);
  });
});

it("checks predictions against experts' counts by chi-square, and row by row by kappa", () => {
  const pairsOf = (predicted: number[], expert: number[]) =>
    predicted.map((k, i) => ({ predicted: k, expert: expert[i] }));
  expect(checkAgainstExperts(pairsOf([0, 0, 1, 1], [1, 1, 0, 0]), 2)).toMatchObject({
    chiSquare: 0,
    pValue: 1,
    kappa: -1,
  });
  // (3 − 2)² / 2 + (1 − 2)² / 2, and (3/4 − 1/2) / (1 − 1/2).
  expect(checkAgainstExperts(pairsOf([0, 0, 0, 1], [0, 0, 1, 1]), 3)).toMatchObject({
    chiSquare: 1,
    df: 1,
    kappa: 0.5,
  });
  expect(checkAgainstExperts(pairsOf([0, 2, 1], [0, 0, 1]), 3).chiSquare).toBeNull();
});
