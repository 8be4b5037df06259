import type { FeatureSet } from './feature-set.js';
import { aoiFeatures } from './gaze/aoi-features.js';
import { gazeFeatures } from './gaze/gaze-features.js';
import type { Values } from './values.js';

export const FEATURE_SETS: Record<string, FeatureSet> = {
  gaze: gazeFeatures,
  aoi: aoiFeatures,
};

/** Each set's features that a learner may be given. */
export const LEARNABLE_FEATURES: Record<string, string[]> = Object.fromEntries(
  Object.entries(FEATURE_SETS).map(([name, { features, freeText = [] }]) => [
    name,
    features.filter((feature) => !freeText.includes(feature)),
  ]),
);

/** A set's values under their full names, such as `gaze.fixationCount`, in the set's own order. */
export function withFullNames(setName: string, values: Values | null): Values {
  if (!values) return {};
  return Object.fromEntries(FEATURE_SETS[setName].features.map((name) => [`${setName}.${name}`, values[name]]));
}

/** The sets that these full names draw on. */
export function setsAmong(featureNames: string[]): string[] {
  return Object.keys(FEATURE_SETS).filter((set) => featureNames.some((name) => name.startsWith(`${set}.`)));
}
