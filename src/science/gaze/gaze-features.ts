import type { FeatureSet } from '../feature-set.js';
import { mean, sampleSd, sum } from '../stats/descriptive.js';
import type { Fixation } from '../streams.js';

interface Step {
  dx: number;
  dy: number;
}

/** A step joins two consecutive fixations on the same stimulus. */
function stepsOf(fixations: readonly Fixation[]): Step[] {
  return fixations.slice(1).flatMap((to, index) => {
    const from = fixations[index];
    return from.stimulus === to.stimulus ? [{ dx: to.x - from.x, dy: to.y - from.y }] : [];
  });
}

/** Fixation and step statistics, after Öder (2019). Angles have y pointing down. */
export const gazeFeatures: FeatureSet = {
  version: 1,
  features: [
    'fixationCount',
    'durationSumMs',
    'durationMeanMs',
    'durationSdMs',
    'distanceSumPx',
    'distanceMeanPx',
    'angleSumDeg',
    'angleMeanDeg',
    'leftwardShare',
  ],
  usesAois: false,
  compute({ fixations }) {
    if (fixations.length === 0) return null;
    const durationsMs = fixations.map((fixation) => fixation.durationMs);
    const steps = stepsOf(fixations);
    const distancesPx = steps.map(({ dx, dy }) => Math.hypot(dx, dy));
    const anglesDeg = steps.map(({ dx, dy }) => (Math.atan2(dy, dx) * 180) / Math.PI);
    return {
      fixationCount: fixations.length,
      durationSumMs: sum(durationsMs),
      durationMeanMs: mean(durationsMs),
      durationSdMs: sampleSd(durationsMs),
      distanceSumPx: sum(distancesPx),
      distanceMeanPx: mean(distancesPx),
      angleSumDeg: sum(anglesDeg),
      angleMeanDeg: mean(anglesDeg),
      leftwardShare: mean(steps.map(({ dx }) => (dx < 0 ? 1 : 0))),
    };
  },
};
