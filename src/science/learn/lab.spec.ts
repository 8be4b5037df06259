import { describe, expect, it } from '@jest/globals';
import { mean, sampleSd } from '../stats/descriptive.js';
import { createRandom } from '../stats/random.js';
import type { Value } from '../values.js';
import { answer } from './answer.js';
import type { LinearFunctions } from './learners/linear.js';
import { crossValidate, datasetOf, modelOf, simulate } from './spec-support.js';

/** Of `features`, the first three move with the class. */
function planted(features: number, participants = 90, seed = 1) {
  const random = createRandom(seed);
  return datasetOf(
    Array.from({ length: participants }, (_, participant) => ({
      participant,
      classIndex: participant % 2,
      values: Array.from({ length: features }, (_, i) => random.normal() + (i < 3 ? 1.5 * (participant % 2) : 0)),
    })),
  );
}

const PLANTED = ['recording.x0', 'recording.x1', 'recording.x2'];

it.each(['information-gain', 'backward', 'genetic'])(
  '%s finds a signal in 3 of 33 features, fold after fold',
  (select) => {
    const { findings, auc } = crossValidate(planted(33), { select });
    const [signal, noise] = [true, false].map((isPlanted) =>
      findings.featureUse
        .filter(({ feature }) => PLANTED.includes(feature) === isPlanted)
        .map(({ foldsKept }) => foldsKept!),
    );
    expect(Math.min(...signal)).toBeGreaterThanOrEqual(8);
    expect(mean(noise)).toBeLessThan(3);
    expect(auc.value).toBeGreaterThan(0.9);
  },
);

it('asks a selecting model only for the features that it kept', () => {
  expect(modelOf(planted(33), { select: { method: 'information-gain', keep: 3 } }).featureNames).toEqual(PLANTED);
});

it('finds important the features that carry the signal, and not one that a tree merely memorised', () => {
  const { featureUse } = crossValidate(planted(8, 200), { learners: ['forest'] }).findings;
  expect(
    featureUse
      .slice(0, 3)
      .map(({ feature }) => feature)
      .sort(),
  ).toEqual(PLANTED);
  for (const { importance } of featureUse.slice(3)) expect(Math.abs(importance)).toBeLessThan(0.015);
});

it('tunes a setting that does not suit the data, and leaves alone one that was given', () => {
  // Stripes four rows wide, which five neighbours cannot resolve.
  const stripes = datasetOf(
    Array.from({ length: 160 }, (_, i) => ({ participant: i, values: [i], classIndex: (i >> 2) % 2 })),
  );
  const run = (learner: object, tune: number) =>
    crossValidate(stripes, { learners: [{ learner: 'knn', ...learner }], tune });
  expect(run({}, 20).auc.value).toBeGreaterThan(run({}, 0).auc.value + 0.1);
  expect(run({ neighbours: 9 }, 5).settingsOfFold.map(({ neighbours }) => neighbours)).toEqual(Array(10).fill(9));
});

describe('learners side by side', () => {
  const dataset = simulate({ participants: 60, rowsEach: 2, signal: 1.5 });
  const { comparison } = crossValidate(dataset, { learners: ['logistic', 'knn', 'majority'] });

  it('score as each would in an analysis of its own', () => {
    expect(comparison.learners[1].auc).toEqual(crossValidate(dataset, { learners: ['knn'] }).auc);
    expect(comparison.baseline).toMatchObject({ auc: { value: 0.5 }, accuracy: { value: 0.5 } });
  });

  it("are tested with Nadeau and Bengio's variance, of 1 / 10 + 1 / 9 times that between folds", () => {
    const [logistic, knn] = comparison.learners.map(({ foldAucs }) => foldAucs);
    const tOf = (gaps: number[]) => mean(gaps)! / (sampleSd(gaps)! * Math.sqrt(1 / 10 + 1 / 9));
    expect(comparison.tests).toMatchObject([
      { learner: 'logistic', against: null, df: 9, t: expect.closeTo(tOf(logistic.map((auc) => auc - 0.5)), 10) },
      { learner: 'knn', against: null },
      { learner: 'majority', against: null, pValue: 1 },
      { learner: 'logistic', against: 'knn', t: expect.closeTo(tOf(logistic.map((auc, i) => auc - knn[i])), 10) },
      { learner: 'logistic', against: 'majority' },
      { learner: 'knn', against: 'majority' },
    ]);
  });
});

describe('an answer', () => {
  const dataset = planted(4);
  dataset.featureNames.push('recording.colour');
  dataset.rows.forEach((row, i) => row.values.push(i % 3 ? 'red' : 'green'));
  const model = modelOf(dataset);
  const answerFor = (values: Value[]) => answer(model, (name) => values[model.featureNames.indexOf(name)]);

  it('weighs each feature of a logistic model by its coefficient times its standardised value', () => {
    const values = [3, 0, 2, 1];
    const { coefficients } = model.state as LinearFunctions;
    const effects = values.map((value, i) => {
      const { centre, scale } = model.encoders[i] as { centre: number; scale: number };
      return (coefficients[0][i] * (value - centre)) / scale;
    });
    const total = effects.reduce((sum, effect) => sum + Math.abs(effect), 0);
    const { reasons } = answerFor([...values, null]);
    expect(Object.fromEntries(reasons.map(({ feature, weight }) => [feature, weight]))).toEqual(
      Object.fromEntries(effects.map((effect, i) => [`recording.x${i}`, expect.closeTo(effect / total, 10)])),
    );
    expect([reasons[0].feature, reasons.find(({ weight }) => weight < 0)?.feature]).toEqual(PLANTED.slice(0, 2));
  });

  it('flags what is far outside training, and not what is just past its edge', () => {
    const edge = Math.max(...dataset.rows.map(({ values }) => Number(values[2]))) + 1;
    expect(answerFor([40, -40, edge, null, 'blue']).flags).toEqual([
      { feature: 'recording.x0', kind: 'far-above' },
      { feature: 'recording.x1', kind: 'far-below' },
      { feature: 'recording.x3', kind: 'missing' },
      { feature: 'recording.colour', kind: 'unknown-category' },
    ]);
    expect(answerFor(dataset.rows[0].values).flags).toEqual([]);
  });
});
