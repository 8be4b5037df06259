import { describe, expect, it } from '@jest/globals';
import { indexOfLargest, mean } from '../../../stats/descriptive.js';
import type { Settings } from '../../settings.js';
import type { Learner } from '../learner.js';
import { crossPredict, probabilitiesBy, readReference, REFERENCE_DATASETS, referenceSplits } from '../spec-support.js';
import { adaboost } from './adaboost.js';
import { forest } from './forest.js';
import { tree } from './tree.js';

type Accuracies = Record<string, Record<string, { accuracy: number; min: number }>>;

const REFERENCE = JSON.parse(readReference('cv_accuracy.json')) as Accuracies;

describe.each(REFERENCE_DATASETS)('on %s', (name) => {
  const splits = referenceSplits(name, 'raw');

  it.each<[string, Learner, Settings]>([
    ['cart_gini', tree, { criterion: 'gini', minLeafRows: 1, pruning: 'none' }],
    ['tree_entropy_leaf2', tree, { criterion: 'entropy', minLeafRows: 2, pruning: 'none' }],
    ['forest100', forest, {}],
  ])("is as accurate as scikit-learn's %s", (key, learner, settings) => {
    const tolerance = name === 'synth86' ? 0.06 : 0.03;
    expect(crossPredict(learner, splits, settings).accuracy).toBeGreaterThan(REFERENCE[name][key].min - tolerance);
  });

  it("adaboost has scikit-learn's accuracy, and is about as sure as it is right", () => {
    const answers = splits.flatMap(({ training, test, testClasses }) =>
      probabilitiesBy(adaboost, training, test).map((probabilities, row) => ({
        isRight: indexOfLargest(probabilities) === testClasses[row],
        confidence: Math.max(...probabilities),
      })),
    );
    const accuracy = mean(answers.map(({ isRight }) => Number(isRight)))!;
    expect(accuracy).toBeCloseTo(REFERENCE[name].adaboost50.accuracy, 12);
    expect(Math.abs(mean(answers.map(({ confidence }) => confidence))! - accuracy)).toBeLessThan(0.1);
  });
});
