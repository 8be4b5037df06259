import type { Predictions } from '../metrics.js';

export interface RocCurve {
  class: string;
  auc: number | null;
  falsePositiveRates: number[];
  truePositiveRates: number[];
}
export interface CalibrationCurve {
  class: string;
  predicted: number[];
  observed: number[];
  rows: number[];
}

export function rocCurves(predictions: Predictions, classNames: string[]): RocCurve[] {
  return [];
}

export function calibrationCurves(predictions: Predictions, classNames: string[]): CalibrationCurve[] {
  return [];
}
