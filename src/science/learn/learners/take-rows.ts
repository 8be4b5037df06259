import { pick } from '../table.js';
import type { Inputs, TrainingSet } from './learner.js';

export function takeInputs({ columnCount, values }: Inputs, rows: number[]): Inputs {
  const taken = new Float64Array(rows.length * columnCount);
  rows.forEach((row, i) => taken.set(values.subarray(row * columnCount, (row + 1) * columnCount), i * columnCount));
  return { rowCount: rows.length, columnCount, values: taken };
}

/** A copy of some rows, which may repeat. Classes keep their numbers, so one may be left with no row. */
export function takeRows(training: TrainingSet, rows: number[]): TrainingSet {
  return {
    ...training,
    inputs: takeInputs(training.inputs, rows),
    classOfRow: pick(training.classOfRow, rows),
    weights: Float64Array.from(rows, (row) => training.weights[row]),
    participantOfRow: pick(training.participantOfRow, rows),
    recordingOfRow: pick(training.recordingOfRow, rows),
  };
}
