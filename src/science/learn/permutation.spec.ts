import { describe, expect, it } from '@jest/globals';
import { createRandom } from '../stats/random.js';
import { judge, testState } from './chance-test.js';
import { crossValidate, datasetOf, simulate, testAgainstChance } from './spec-support.js';
import { permuteLabels } from './permute-labels.js';
import { planRound } from './round.js';
import { tableOf } from './table.js';

describe('permuting', () => {
  /** Every outcome of many permutations. A word is a participant, and each digit the class of one row. */
  function outcomesOf(people: string): string[] {
    const words = people.split(' ');
    const rows = words.flatMap((word, participant) =>
      [...word].map((k) => ({ participant, classIndex: Number(k), values: [0] })),
    );
    const table = tableOf(datasetOf(rows));
    const outcomes = Array.from({ length: 200 }, (_, seed) => {
      const classes = permuteLabels(table, createRandom(seed));
      return words.map((_, person) => classes.filter((_, row) => rows[row].participant === person).join('')).join(' ');
    });
    return [...new Set(outcomes)].sort();
  }

  it("moves labels between all participants where each one's is constant", () => {
    expect(outcomesOf('0 00 111')).toEqual(['0 00 111', '0 11 000', '1 00 000']);
  });

  it('otherwise moves whole vectors between participants with equally many rows, and shuffles each', () => {
    expect(outcomesOf('01 22 1')).toEqual(['01 22 1', '10 22 1', '22 01 1', '22 10 1']);
  });

  it('makes new folds, balanced for the permuted labels', () => {
    const { table, folds } = planRound(tableOf(simulate({ participants: 20, rowsEach: 1 })), 1, 5);
    for (const { heldOut } of folds) expect(heldOut.map((row) => table.classOfRow[row]).sort()).toEqual([0, 1]);
  });
});

it.each([
  [9, 40, 199, null],
  [10, 40, 199, 10 / 40],
  [10, 199, 199, 10 / 199],
  [0, 58, 199, null],
  [0, 59, 199, 1 / 60],
  [1, 59, 199, null],
  [3, 199, 199, 4 / 200],
  [0, 19, 19, 1 / 20],
])('with %i as good after %i of at most %i, p is %p', (asGood, done, atMost, pValue) => {
  expect(testState(0.7, aucsWith(asGood, done), atMost, 1).pValue).toBe(pValue);
});

/** The first is as good as 0.7, if any is, and so are the last few. */
function aucsWith(asGood: number, done: number): number[] {
  return Array.from({ length: done }, (_, i) => (asGood > 0 && (i === 0 || i > done - asGood) ? 0.7 : 0.5));
}

it('ignores the permutations that workers computed past the stop', () => {
  const aucs = [...aucsWith(0, 59), 0.9, 0.9];
  expect(testState(0.7, aucs, 199, 1)).toEqual({ isSettled: true, permutations: 59, pValue: 1 / 60 });
});

it('runs three times as long for three models, and adjusts their p-values by Holm', () => {
  expect(testState(0.7, aucsWith(0, 176), 199, 3).isSettled).toBe(false);
  expect(testState(0.7, aucsWith(0, 177), 199, 3).pValue).toBe(1 / 178);
  expect(testState(0.7, aucsWith(2, 597), 199, 3).pValue).toBe(3 / 598);
  expect(judge([1 / 178, 0.03, 0.5].map((pValue) => ({ auc: 0.7, pValue })))).toEqual([
    { pValue: expect.closeTo(3 / 178, 12), verdict: 'better-than-chance' },
    { pValue: 0.06, verdict: 'no-evidence' },
    { pValue: 0.5, verdict: 'no-evidence' },
  ]);
});

it('expects as many permutations as the rate so far would take to reach ten', () => {
  expect([0, 5, 1].map((asGood) => testState(0.7, aucsWith(asGood, 20), 199, 1).permutations)).toEqual([59, 40, 199]);
});

describe('the test', () => {
  const dataset = simulate({ signal: 4 });

  it('stops after 59 permutations when none does as well', () => {
    const { auc } = crossValidate(dataset);
    expect(testAgainstChance(dataset, auc.value)).toMatchObject({ pValue: 1 / 60, permutations: 59 });
  });

  it('stops at the tenth that does as well, and a tie is as well', () => {
    expect(testAgainstChance(dataset, 0.5, { learners: ['majority'] })).toMatchObject({ pValue: 1, permutations: 10 });
  });

  it('stops at the limit', () => {
    expect(testAgainstChance(dataset, 1, { permutations: 3 })).toMatchObject({ pValue: 1 / 4, permutations: 3 });
  });

  it('has no p-value with no permutations', () => {
    expect(testAgainstChance(dataset, 1, { permutations: 0 })).toMatchObject({ pValue: null, permutations: 0 });
  });
});

it.each([
  [0.8, 0.049, 'better-than-chance'],
  [0.8, 0.05, 'no-evidence'],
  [0.5, 0.01, 'no-evidence'],
  [0.99, null, 'untested'],
])('an AUC of %p with p = %p is %s', (auc, pValue, verdict) => {
  expect(judge([{ auc, pValue }])[0].verdict).toBe(verdict);
});
