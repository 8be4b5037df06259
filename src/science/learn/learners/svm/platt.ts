import { minimise, type Objective } from '../lbfgs.js';

const { abs, exp, log, max } = Math;

/** Above 0, so that rows keep the order of their decisions even where the folds found that order worthless. */
const LEAST_SLOPE = 0.01;
/** Keeps the slope from magnifying decisions that differ only by the solver's tolerance. */
const SLOPE_RIDGE = 0.01;
const GRADIENT_TOLERANCE = 1e-5;

export interface Sigmoid {
  slope: number;
  offset: number;
}

export interface HeldOutDecision {
  decision: number;
  positive: boolean;
  weight: number;
}

export function probabilityOf({ slope, offset }: Sigmoid, decision: number): number {
  return 1 / (1 + exp(-slope * decision - offset));
}

/**
 * Platt's (1999) scaling, with his softened targets, and with row weights. On noise, held-out decisions tend to point
 * the wrong way, and a free slope would turn the classifier round. Without both classes, decisions count as log odds.
 */
export function fitSigmoid(heldOut: HeldOutDecision[]): Sigmoid {
  let [positives, negatives] = [0, 0];
  for (const { positive, weight } of heldOut) {
    if (positive) positives += weight;
    else negatives += weight;
  }
  if (positives === 0 || negatives === 0) return { slope: 1, offset: 0 };
  const [highTarget, lowTarget] = [(positives + 1) / (positives + 2), 1 / (negatives + 2)];

  /** A point is the offset, and then the slope unless that is held at its least. */
  const loss: Objective = (point, gradient) => {
    const slope = point.length > 1 ? point[1] : LEAST_SLOPE;
    let value = 0.5 * SLOPE_RIDGE * slope * slope;
    let byOffset = 0;
    let bySlope = SLOPE_RIDGE * slope;
    for (const { decision, positive, weight } of heldOut) {
      const score = slope * decision + point[0];
      const target = positive ? highTarget : lowTarget;
      const odds = exp(-abs(score));
      value += weight * (log(1 + odds) + max(score, 0) - target * score);
      const error = weight * ((score > 0 ? 1 : odds) / (1 + odds) - target);
      byOffset += error;
      bySlope += error * decision;
    }
    gradient[0] = byOffset;
    if (point.length > 1) gradient[1] = bySlope;
    return value;
  };

  const [offset, slope] = minimise(loss, 2, GRADIENT_TOLERANCE);
  return slope >= LEAST_SLOPE
    ? { slope, offset }
    : { slope: LEAST_SLOPE, offset: minimise(loss, 1, GRADIENT_TOLERANCE)[0] };
}
