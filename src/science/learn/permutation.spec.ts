import { describe, expect, it } from '@jest/globals';
import { createRandom } from '../stats/random.js';
import { crossValidate, datasetOf, DEFAULT_PROCEDURE, runToEnd, simulate } from './spec-support.js';
import { permuteLabels } from './permute-labels.js';
import { planRound } from './round.js';
import { pValueIfSettled } from './stopping.js';
import { tableOf } from './table.js';
import { permutationTest, verdictOf } from './validation.js';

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
  expect(pValueIfSettled(asGood, done, atMost)).toBe(pValue);
});

describe('the test', () => {
  const dataset = simulate({ signal: 4 });
  const test = (auc: number, permutations = 199) =>
    permutationTest(dataset, { ...DEFAULT_PROCEDURE, permutations }, auc);

  it('stops after 59 permutations when none does as well', () => {
    const { auc } = crossValidate(dataset, DEFAULT_PROCEDURE).scores;
    expect(runToEnd(test(auc.value))).toEqual({ pValue: 1 / 60, permutations: 59 });
  });

  it('stops at the tenth that does as well, and a tie is as well', () => {
    const procedure = { ...DEFAULT_PROCEDURE, learners: ['majority'] };
    expect(runToEnd(permutationTest(dataset, procedure, 0.5))).toEqual({ pValue: 1, permutations: 10 });
  });

  it('stops at the limit, and yields after each permutation', () => {
    expect([...test(1, 3)]).toEqual([1, 2, 3].map((done) => ({ done, atMost: 3 })));
    expect(runToEnd(test(1, 3))).toEqual({ pValue: 1 / 4, permutations: 3 });
  });

  it('has no p-value with no permutations', () => {
    expect(runToEnd(test(1, 0))).toEqual({ pValue: null, permutations: 0 });
  });
});

it.each([
  [0.8, 0.049, 'better-than-chance'],
  [0.8, 0.05, 'no-evidence'],
  [0.5, 0.01, 'no-evidence'],
  [0.99, null, 'untested'],
])('an AUC of %p with p = %p is %s', (auc, pValue, verdict) => {
  expect(verdictOf(auc, pValue)).toBe(verdict);
});
