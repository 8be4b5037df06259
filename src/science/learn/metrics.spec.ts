import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { accuracy, aucOf, balancedAccuracy, brierOf, classScores, confusionOf } from './metrics.js';

type Case = { name: string; y_true: number[]; proba: number[][]; confusion: number[][] } & Record<
  'precision' | 'recall' | 'f1' | 'support',
  number[]
> &
  Record<'accuracy' | 'balanced_accuracy' | 'brier_sum_over_classes', number> &
  Partial<Record<'roc_auc' | 'roc_auc_ovr_macro' | 'brier_binary', number>>;

const cases = JSON.parse(
  readFileSync(new URL('../../../test/reference/metrics.json', import.meta.url), 'utf8'),
) as Case[];

describe.each(cases)('$name', (reference) => {
  const predictionsAt = (rows: number[]) => ({
    classCount: reference.confusion.length,
    classOfRow: Int32Array.from(rows, (row) => reference.y_true[row]),
    probabilities: Float64Array.from(rows.flatMap((row) => reference.proba[row])),
  });
  const predictions = predictionsAt([...reference.y_true.keys()]);

  it('matches scikit-learn', () => {
    const confusion = confusionOf(predictions)();
    expect(confusion).toEqual(reference.confusion);
    expect(accuracy(confusion)).toBeCloseTo(reference.accuracy, 12);
    expect(balancedAccuracy(confusion)).toBeCloseTo(reference.balanced_accuracy, 12);
    expect(aucOf(predictions)()).toBeCloseTo(reference.roc_auc ?? reference.roc_auc_ovr_macro!, 12);
    expect(brierOf(predictions)()).toBeCloseTo(reference.brier_binary ?? reference.brier_sum_over_classes, 12);
    reference.support.forEach((rows, k) => {
      expect(classScores(confusion, k)).toEqual({
        rows,
        precision: expect.closeTo(reference.precision[k], 12),
        recall: expect.closeTo(reference.recall[k], 12),
        f1: expect.closeTo(reference.f1[k], 12),
      });
    });
  });

  it('scores a row counted twice as two rows', () => {
    const timesCounted = Int32Array.from(reference.y_true, (_, row) => row % 3);
    const repeated = predictionsAt([...timesCounted].flatMap((times, row) => Array<number>(times).fill(row)));
    expect(confusionOf(predictions)(timesCounted)).toEqual(confusionOf(repeated)());
    expect(aucOf(predictions)(timesCounted)).toBeCloseTo(aucOf(repeated)(), 12);
    expect(brierOf(predictions)(timesCounted)).toBeCloseTo(brierOf(repeated)(), 12);
  });
});
