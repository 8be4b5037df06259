import { describe, expect, it } from '@jest/globals';
import { mean, sum } from '../../stats/descriptive.js';
import { createRandom } from '../../stats/random.js';
import { aucOf, type Predictions } from '../metrics.js';
import { calibrationCurves, rocCurves } from './curves.js';
import { times } from './spec-support.js';

const NAMES = ['no', 'yes'];

function binary(classes: number[], ofYes: number[]): Predictions {
  const probabilities = Float64Array.from(ofYes.flatMap((probability) => [1 - probability, probability]));
  return { classCount: 2, classOfRow: Int32Array.from(classes), probabilities };
}

/** Each row is a yes with just the probability that it is given. */
function calibrated(ofYes: number[]): Predictions {
  const random = createRandom(2);
  return binary(
    ofYes.map((probability) => Number(random.next() < probability)),
    ofYes,
  );
}

const uniform = (length: number) => Array.from({ length }, createRandom(1).next);

describe('ROC curves', () => {
  it('draws a tie as a diagonal', () => {
    expect(rocCurves(binary([0, 1, 0, 1], [0.1, 0.5, 0.5, 0.9]), NAMES)).toEqual([
      { class: 'yes', auc: 3.5 / 4, falsePositiveRates: [0, 0, 0.5, 1], truePositiveRates: [0, 0.5, 1, 1] },
    ]);
  });

  it('sets each of three classes against the rest, and has no curve for one with no rows', () => {
    const probabilities = Float64Array.of(0.6, 0.3, 0.1, 0.2, 0.1, 0.7);
    expect(rocCurves({ classCount: 3, classOfRow: Int32Array.of(0, 1), probabilities }, ['a', 'b', 'c'])).toMatchObject(
      [
        { class: 'a', auc: 1 },
        { class: 'b', auc: 0 },
        { class: 'c', auc: null, falsePositiveRates: [], truePositiveRates: [] },
      ],
    );
  });

  it('thins a long curve, and keeps its ends, its area and its long diagonal', () => {
    const predictions = calibrated([...uniform(3000), ...times(3000, 0.7)]);
    const [{ auc, falsePositiveRates: x, truePositiveRates: y }] = rocCurves(predictions, NAMES);
    expect(x.length).toBeLessThanOrEqual(200);
    expect([x[0], y[0], x.at(-1), y.at(-1)]).toEqual([0, 0, 1, 1]);
    expect(auc).toBeCloseTo(aucOf(predictions)(), 12);
    expect(sum(x.slice(1).map((right, i) => ((right - x[i]) * (y[i] + y[i + 1])) / 2))).toBeCloseTo(auc!, 3);
    const tallestStep = Math.max(...y.slice(1).map((top, i) => top - y[i]));
    expect(tallestStep).toBeCloseTo(sum(predictions.classOfRow.slice(3000)) / sum(predictions.classOfRow), 12);
  });
});

describe('calibration curves', () => {
  it('follows the diagonal where probabilities are true', () => {
    const [{ predicted, observed, rows }] = calibrationCurves(calibrated(uniform(5000)), NAMES);
    expect(rows).toEqual(times(10, 500));
    expect(predicted).toEqual(rows.map((_, bin) => expect.closeTo((bin + 0.5) / 10, 1)));
    expect(mean(observed.map((share, bin) => Math.abs(share - predicted[bin])))).toBeLessThan(0.03);
  });

  it.each([
    [0, []],
    [7, [7]],
    [54, [18, 18, 18]],
  ])('puts %i rows in bins of %j', (count, rows) => {
    expect(calibrationCurves(calibrated(uniform(count)), NAMES)[0].rows).toEqual(rows);
  });

  it('never splits rows of one probability', () => {
    const predictions = binary([...times(35, 0), ...times(15, 1)], [...times(40, 0.25), ...times(10, 0.75)]);
    expect(calibrationCurves(predictions, NAMES)).toEqual([
      { class: 'yes', predicted: [0.25, 0.75], observed: [5 / 40, 1], rows: [40, 10] },
    ]);
  });
});
