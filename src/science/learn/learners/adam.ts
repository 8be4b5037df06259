import type { Random } from '../../stats/random.js';

const { ceil, floor, min, sqrt } = Math;

const ROWS_PER_BATCH = 200;
/** More rows than this get fewer passes, since it is the number of steps that brings a model near its best. */
const MAX_ROWS_FOR_ALL_EPOCHS = 2000;
const MIN_GAIN_PER_ROW = 1e-4;
const MAX_EPOCHS_WITHOUT_GAIN = 10;
const GRADIENT_MEMORY = 0.9;
const SQUARE_MEMORY = 0.999;
const LEAST_SCALE = 1e-8;

/** A model to fit by minimising the sum of its rows' losses plus ½ Σ ridge × parameter². */
export interface Trainable {
  rowCount: number;
  parameters: number[];
  /** One for each parameter. */
  ridges: Float64Array;
  /** Returns the summed loss of some rows at the present parameters, and adds its gradient to `gradient`. */
  loss(rows: number[], gradient: Float64Array): number;
}

export type Schedule = { learningRate: number; epochs: number };

/** Improves the parameters in place by Adam (Kingma and Ba, 2015) on shuffled batches, until it stops gaining. */
export function trainByAdam(model: Trainable, { learningRate, epochs }: Schedule, random: Random): void {
  const { rowCount } = model;
  const batchCount = ceil(rowCount / ROWS_PER_BATCH);
  const epochCount = ceil(epochs * min(1, MAX_ROWS_FOR_ALL_EPOCHS / rowCount));
  const step = createStepper(model, learningRate, epochCount * batchCount);
  let rows = Array.from({ length: rowCount }, (_, row) => row);
  let best = Infinity;

  for (let epoch = 0, idle = 0; epoch < epochCount && idle < MAX_EPOCHS_WITHOUT_GAIN; epoch++) {
    if (batchCount > 1) rows = random.shuffled(rows);
    let objective = 0;
    // Batches are of one size, or a last one of a few rows would throw the model about.
    for (let batch = 0; batch < batchCount; batch++) {
      objective += step(
        rows.slice(floor((batch * rowCount) / batchCount), floor(((batch + 1) * rowCount) / batchCount)),
      );
    }
    idle = objective < best - MIN_GAIN_PER_ROW * rowCount ? 0 : idle + 1;
    best = min(best, objective);
  }
}

/** Each call takes one step on a batch, and returns the batch's part of the objective before it. */
function createStepper(model: Trainable, learningRate: number, plannedSteps: number): (rows: number[]) => number {
  const gradient = new Float64Array(model.parameters.length);
  const meanGradient = new Float64Array(gradient.length);
  const meanSquare = new Float64Array(gradient.length);
  let stepCount = 0;

  return (rows) => {
    const { rowCount, parameters, ridges } = model;
    const loss = model.loss(rows, gradient.fill(0));
    // The rate falls to nothing over the second half, or the model would stay where the last batches left it.
    const easing = min(1, 2 * (1 - stepCount / plannedSteps));
    stepCount++;
    const rate = (easing * learningRate * sqrt(1 - SQUARE_MEMORY ** stepCount)) / (1 - GRADIENT_MEMORY ** stepCount);
    const [perBatchRow, perRow] = [1 / rows.length, 1 / rowCount];
    let penalty = 0;
    for (let i = 0; i < parameters.length; i++) {
      const pull = ridges[i] * parameters[i] * perRow;
      penalty += 0.5 * pull * parameters[i];
      const slope = gradient[i] * perBatchRow + pull;
      meanGradient[i] += (1 - GRADIENT_MEMORY) * (slope - meanGradient[i]);
      meanSquare[i] += (1 - SQUARE_MEMORY) * (slope * slope - meanSquare[i]);
      parameters[i] -= (rate * meanGradient[i]) / (sqrt(meanSquare[i]) + LEAST_SCALE);
    }
    return loss + penalty * rows.length;
  };
}
