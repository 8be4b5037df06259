import { describe, expect, it } from '@jest/globals';
import { sum } from '../../stats/descriptive.js';
import { createRandom } from '../../stats/random.js';
import { splitByParticipant } from '../folds.js';
import { fitLogistic, logistic } from '../learners/logistic.js';
import { takeRows } from '../learners/take-rows.js';
import { allRows } from '../table.js';
import { finish, type Work } from '../work.js';
import { eliminate } from './backward.js';
import { evolve } from './genetic.js';
import { candidatesOf, planted } from './spec-support.js';
import { COST_PER_FEATURE, JUDGING_RIDGE, subsetJudge } from './subset-judge.js';
import { selectByVote } from './wrapper.js';

function* atOnce<Result>(result: Result): Work<Result> {
  yield;
  return result;
}

const noise = (rows: number) => planted({ rows, features: 4, classes: 2, signals: [], shift: 0 }, 1);

describe('the vote', () => {
  const vote = (rows: number, agreement: number, choiceOfFold: (fold: number) => number[]) => {
    let fold = 0;
    return finish(
      selectByVote(noise(rows), createRandom(1), { folds: 10, agreement }, () => atOnce(choiceOfFold(fold++))),
    );
  };
  const byQuota = (quotas: number[]) => (fold: number) =>
    [...quotas.keys()].filter((feature) => fold < quotas[feature]);

  it('keeps a feature that 7 of 10 folds chose, and not one that 6 did', () => {
    expect(vote(40, 0.7, byQuota([6, 7, 0, 10]))).toEqual({
      kept: [1, 3],
      votes: { folds: 10, ofFeature: [6, 7, 0, 10] },
    });
  });

  it('keeps those with the most votes where none has enough', () => {
    expect(vote(40, 0.7, (fold) => [fold % 4]).kept).toEqual([0, 1]);
  });

  it('has only as many folds as the rarest class has participants', () => {
    expect(vote(12, 0.7, byQuota([4, 5, 6, 0]))).toEqual({
      kept: [1, 2],
      votes: { folds: 6, ofFeature: [4, 5, 6, 0] },
    });
  });

  it('drops nothing where there are too few participants to judge by', () => {
    expect(vote(3, 0.7, () => [0]).kept).toEqual([0, 1, 2, 3]);
  });
});

describe('the judge', () => {
  it("gives logistic's held-out log-loss on those features and their cost, whatever it judged before", () => {
    const planting = { rows: 80, features: 5, classes: 3, signals: [0, 3], shift: 1 };
    const candidates = {
      ...planted(planting, 1),
      weights: new Float64Array(80).map((_, row) => (row < 40 ? 0.5 : 1.5)),
    };
    const rows = allRows(candidates).slice(10);
    const lossOf = subsetJudge(candidates, rows, createRandom(1))!;

    for (const features of [[0, 1, 2, 3, 4], [1, 3], [0, 3, 4], [2]]) {
      const values = candidates.inputs.values.filter((_, i) => features.includes(i % 5));
      const narrowed = { ...candidates, inputs: { rowCount: 80, columnCount: features.length, values } };
      const losses = splitByParticipant(candidates, rows, 5, createRandom(1)).map(({ training, heldOut }) => {
        const { inputs, classOfRow, weights } = takeRows(narrowed, heldOut);
        const probabilities = logistic.predict(fitLogistic(takeRows(narrowed, training), JUDGING_RIDGE), inputs);
        return sum(weights.map((weight, i) => -weight * Math.log(probabilities[3 * i + classOfRow[i]])));
      });
      const expected = sum(losses) + COST_PER_FEATURE * features.length;
      expect(Math.abs(finish(lossOf(features)) / expected - 1)).toBeLessThan(0.01);
    }
  });

  it('gives no credit to a feature that only tells participants apart', () => {
    const participants = Array.from({ length: 120 }, (_, row) => row % 12);
    const rows = participants.map((participant) =>
      Array.from({ length: 12 }, (_, column) => Number(column === participant)),
    );
    const candidates = {
      ...candidatesOf(
        rows,
        participants.map((participant) => participant % 2),
        [[...Array(12).keys()]],
      ),
      participantOfRow: Int32Array.from(participants),
    };
    const lossOfGuessing = 120 * Math.LN2;
    expect(finish(subsetJudge(candidates, allRows(candidates), createRandom(1))!([0]))).toBeGreaterThan(
      0.99 * lossOfGuessing,
    );
  });
});

describe('the searches', () => {
  const features = Array.from({ length: 12 }, (_, i) => 2 * i);
  const wanted = [2, 8, 10, 20];
  const distance = (subset: number[]) =>
    subset.length + wanted.length - 2 * subset.filter((f) => wanted.includes(f)).length;
  const breeding = { population: 20, generations: 40, crossover: 0.6, mutation: 0.033 };

  it('reach the best subset', () => {
    const lossOf = (subset: number[]) => atOnce(distance(subset));
    expect(finish(eliminate(features, lossOf))).toEqual(wanted);
    expect(finish(evolve(features, lossOf, createRandom(1), breeding))).toEqual(wanted);
  });

  it('keep one feature even where none would be better', () => {
    const lossOf = (subset: number[]) => atOnce(subset.length);
    expect(finish(eliminate(features, lossOf))).toHaveLength(1);
    expect(finish(evolve(features, lossOf, createRandom(1), breeding))).toHaveLength(1);
  });

  it('never lose the best subset that they bred', () => {
    const seen: number[] = [];
    const lossOf = (subset: number[]) => {
      seen.push(distance(subset));
      return atOnce(distance(subset));
    };
    const found = finish(evolve(features, lossOf, createRandom(1), { ...breeding, mutation: 0.5 }));
    expect(distance(found)).toBe(Math.min(...seen));
  });
});
