import type { Inputs } from './learner.js';

const { exp, log } = Math;

/** Linear functions of a row: function k is `coefficients[k] · row + intercepts[k]`. */
export interface LinearFunctions {
  coefficients: number[][];
  intercepts: number[];
}

export function linearScore(
  { coefficients, intercepts }: LinearFunctions,
  k: number,
  inputs: Inputs,
  row: number,
): number {
  const { columnCount, values } = inputs;
  const slopes = coefficients[k];
  let score = intercepts[k];
  for (let column = 0; column < columnCount; column++) score += slopes[column] * values[row * columnCount + column];
  return score;
}

/** Turns `count` scores from `start` into probabilities in place, and returns the log of their exponentials' sum. */
export function softmax(scores: Float64Array, start: number, count: number): number {
  const end = start + count;
  let largest = scores[start];
  for (let i = start + 1; i < end; i++) if (scores[i] > largest) largest = scores[i];
  let total = 0;
  for (let i = start; i < end; i++) total += scores[i] = exp(scores[i] - largest);
  for (let i = start; i < end; i++) scores[i] /= total;
  return largest + log(total);
}
