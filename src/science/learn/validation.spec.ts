import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { createRandom } from '../stats/random.js';
import type { Dataset } from './dataset.js';
import { validateFold } from './fold-result.js';
import { LEARNER_NAMES } from './learners/registry.js';
import { parseProcedure } from './procedure-definition.js';
import { fitFold, planRound, type Round, TRUE_LABELS } from './round.js';
import { crossValidate, datasetOf, simulate } from './spec-support.js';
import { tableOf } from './table.js';
import { finish } from './work.js';

const validate = (dataset: Dataset, learners = ['logistic']) => crossValidate(dataset, { learners });

describe('folds', () => {
  it('never split a participant, and none is empty', () => {
    const classesOfPeople = fc.array(fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 1, maxLength: 5 }), {
      minLength: 2,
      maxLength: 40,
      size: 'max',
    });
    const property = fc.property(classesOfPeople, fc.nat(), (people, seed) => {
      const rows = people.flatMap((classes, participant) =>
        classes.map((classIndex) => ({ participant, classIndex, values: [0] })),
      );
      const { folds } = planRound(tableOf(datasetOf(rows)), seed, TRUE_LABELS);
      expect(folds.flatMap((fold) => fold.heldOut).sort((a, b) => a - b)).toEqual([...rows.keys()]);
      for (const { training, heldOut } of folds) {
        const heldOutPeople = new Set(heldOut.map((row) => rows[row].participant));
        expect(heldOutPeople.size).toBeGreaterThan(0);
        expect(training).toEqual([...rows.keys()].filter((row) => !heldOutPeople.has(rows[row].participant)));
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    [20, 10],
    [4, 4],
    [2, 2],
  ])('for a rarest class of %i participants number %i, and share each class evenly', (rare, foldCount) => {
    const dataset = simulate({ participants: rare + 40, rowsEach: 3, classOf: (person) => Number(person < rare) });
    const validation = validate(dataset);
    expect(validation.folds).toBe(foldCount);
    for (let fold = 0; fold < foldCount; fold++) {
      const rows = dataset.rows.filter((_, row) => validation.foldOfRow[row] === fold);
      expect([0, 1].map((k) => rows.filter((row) => row.classIndex === k).length)).toEqual([
        120 / foldCount,
        (3 * rare) / foldCount,
      ]);
    }
  });
});

describe('fitting inside the fold', () => {
  const quick = { folds: 3 };
  it.each([
    {},
    { learners: ['majority', 'logistic', 'ml-cart', 'naive-bayes', 'tree', 'forest', 'adaboost'], balance: 'none' },
    { learners: ['knn', 'svm', 'mlp', 'poly2', 'fm'], balance: 'smote' },
    { learners: ['knn'], balance: 'resample', select: 'information-gain', tune: 12 },
    { learners: ['logistic', 'tree'], balance: 'smote', select: { method: 'backward', ...quick }, tune: 3 },
    { learners: ['forest'], balance: 'resample', select: { method: 'genetic', ...quick } },
  ])("changing a held-out fold's rows changes nothing fitted for that fold, with %j", (input) => {
    const procedure = parseProcedure(input);
    const fittedFor = (round: Round, fold: number) => {
      const fitted = finish(fitFold(round, fold, procedure));
      return [fitted.selection, fitted.chosen, procedure.learners.map((_, learner) => fitted.pipelineOf(learner))];
    };
    const dataset = simulate({
      participants: 24,
      rowsEach: 2,
      features: 2,
      signal: 1,
      classOf: (person) => Number(person < 9),
    });
    dataset.featureNames.push('recording.colour');
    dataset.rows.forEach(
      (row, i) => (row.values = [row.values[0], i % 7 ? row.values[1] : null, i % 3 ? 'red' : 'green']),
    );
    const round = planRound(tableOf(dataset), 1, TRUE_LABELS);
    const rows = dataset.rows.map((row, i) =>
      round.folds[0].heldOut.includes(i) ? { ...row, values: [null, 1e6, 'blue'], classIndex: 1 } : row,
    );
    const changed = { ...round, table: tableOf({ ...dataset, rows }) };

    expect(fittedFor(changed, 0)).toEqual(fittedFor(round, 0));
    expect(fittedFor(changed, 1)).not.toEqual(fittedFor(round, 1));
  });

  it('chooses the learner that suits the data, in each fold', () => {
    // The second class lies on both sides of the first, where no line can cut it off.
    const rows = Array.from({ length: 60 }, (_, i) => ({
      participant: i,
      values: [i],
      classIndex: Number(i < 15 || i >= 45),
    }));
    const { learnerOfFold, auc } = validate(datasetOf(rows), ['logistic', 'ml-cart']);
    expect(learnerOfFold).toEqual(Array(10).fill('ml-cart'));
    expect(auc.value).toBeGreaterThan(0.9);
  });

  it('does not reward a learner for recognising people in the inner folds', () => {
    // Each person's rows are identical, so with rows split a tree would be all but perfect, and win every fold.
    const once = simulate({ participants: 30, rowsEach: 1, features: 1, signal: 1.5 });
    const dataset = { ...once, rows: once.rows.flatMap((row) => Array<typeof row>(6).fill(row)) };
    const { learnerOfFold } = validate(dataset, ['ml-cart', 'logistic']);
    expect(learnerOfFold.filter((learner) => learner === 'logistic').length).toBeGreaterThan(5);
  });

  it.each([
    [[[0], [0], [1], [1]]],
    [
      [
        [0, 1],
        [0, 1],
      ],
    ],
    [[[0], [0, 1], [1, 2], [2]]],
  ])('copes with a study as small as %j', (people) => {
    const rows = people.flatMap((classes, participant) =>
      classes.map((k) => ({ participant, classIndex: k, values: [k] })),
    );
    const learners = LEARNER_NAMES;
    const validation = crossValidate(datasetOf(rows), { learners, balance: 'smote', select: 'genetic', tune: 2 });
    expect(JSON.stringify([validation.probabilities, validation.auc, validation.brier])).not.toContain('null');
  });
});

describe('scores', () => {
  const dataset = simulate({ signal: 1.5, classOf: (person) => Number(person < 10) });
  const { probabilities, ...scores } = validate(dataset);

  it('are pooled over the out-of-fold predictions', () => {
    const [negatives, positives] = [0, 1].map((k) =>
      probabilities.filter((_, row) => dataset.rows[row].classIndex === k).map((p) => p[1]),
    );
    const pairsInOrder = positives.flatMap((positive) => negatives.filter((negative) => negative < positive)).length;
    const [falseAlarms, hits] = [negatives, positives].map((group) => group.filter((p) => p > 0.5).length);
    expect(scores.auc.value).toBeCloseTo(pairsInOrder / (120 * 40), 12);
    expect(scores.confusion).toEqual([
      [120 - falseAlarms, falseAlarms],
      [40 - hits, hits],
    ]);
    expect(scores.accuracy.value).toBeCloseTo((120 - falseAlarms + hits) / 160, 12);
    expect(scores.balancedAccuracy.value).toBeCloseTo((1 - falseAlarms / 120 + hits / 40) / 2, 12);
    expect(scores.perClass[1]).toMatchObject({ name: 'class 1', rows: 40, recall: hits / 40 });
    expect(scores.majorityAccuracy).toBe(0.75);
    for (const { low, value, high } of [scores.auc, scores.accuracy, scores.balancedAccuracy, scores.brier]) {
      expect(low < value && value < high).toBe(true);
    }
  });

  it('have intervals as wide as the number of participants implies, however many rows each has', () => {
    const once = simulate({ participants: 100, rowsEach: 1, features: 1, signal: 1 });
    const { value, low, high } = validate({
      ...once,
      rows: once.rows.flatMap((row) => Array<typeof row>(9).fill(row)),
    }).accuracy;
    const binomialWidth = 2 * 1.96 * Math.sqrt((value * (1 - value)) / 100);
    expect(Math.abs(high - low - binomialWidth)).toBeLessThan(0.025);
  });

  it('stand beside the score of knowing only the task', () => {
    expect(validate(simulate({ classOf: (_, task) => task % 2 })).taskOnlyAuc).toBe(1);
    expect(scores.taskOnlyAuc).toBe(0.5);
  });

  it('have no such score where all rows share a task, or no task repeats', () => {
    const shared = simulate({ rowsEach: 1 });
    const distinct = { ...shared, rows: shared.rows.map((row) => ({ ...row, task: row.participant })) };
    expect([shared, distinct].map((study) => validate(study).taskOnlyAuc)).toEqual([null, null]);
  });
});

describe('repeating a run', () => {
  const dataset = simulate({ participants: 20, rowsEach: 2, features: 3 });

  it('gives the same result from the same seed, and other folds from another', () => {
    expect(validate(dataset)).toEqual(validate(dataset));
    expect(crossValidate(dataset, { seed: 2 }).foldOfRow).not.toEqual(validate(dataset).foldOfRow);
  });

  it('gives the same result when its tasks run apart and in any order', () => {
    const procedure = parseProcedure({ learners: ['logistic', 'forest'], balance: 'smote', tune: 2 });
    const tasks = [0, 1, 2].flatMap((permutation) => [0, 4, 9].map((fold) => ({ permutation, fold })));
    const run = (order: typeof tasks) =>
      new Map(
        order.map((task) => [
          task,
          finish(validateFold(planRound(tableOf(dataset), 1, task.permutation), task.fold, procedure)),
        ]),
      );
    const [inOrder, shuffled] = [run(tasks), run(createRandom(1).shuffled(tasks))];
    for (const task of tasks) expect(shuffled.get(task)).toEqual(inOrder.get(task));
    expect(shuffled.get(tasks[1])).toEqual(crossValidate(dataset, procedure).results[4]);
  });
});
