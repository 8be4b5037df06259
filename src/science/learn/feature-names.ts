import { compareText } from '../names.js';
import { type Candidate, cannotValidate, refuseAbsent } from './candidates.js';
import type { AnalysisDefinition } from './definition.js';
import { someOf } from './scalars.js';
import {
  type FeatureSets,
  isAttribute,
  namesMatching,
  namespaceOf,
  resolvedNames,
  resolveName,
  valueOf,
} from './value-names.js';

/**
 * Expands sets and wildcards to the names that some row has a value for, and takes out what would give the target away:
 * its sources always and, unless named on their own, the rest of a source's feature set and whatever shares a
 * questionnaire's item with a source.
 */
export function chooseFeatures(
  { features, target }: AnalysisDefinition,
  rows: Candidate[],
  sets: FeatureSets,
  itemsOf: (name: string) => string[] = () => [],
): { featureNames: string[]; ruledOut: string[] } {
  const sources = target.minus === undefined ? [target.from] : [target.from, target.minus];
  const sourceSets = sources.filter((source) => !isAttribute(source)).map(namespaceOf);
  // With a placeholder, what is the target of any one row is ruled out for all of them.
  const sourceNames = new Set(sources.flatMap((source) => resolvedNames(source, rows)));
  const sourceItems = new Set([...sourceNames].flatMap((source) => itemsOf(source)));
  const sharesItem = (name: string): boolean => itemsOf(name).some((item) => sourceItems.has(item));
  const givesTargetAway = (name: string): boolean => {
    const resolved = resolvedNames(name, rows);
    if (resolved.some((one) => sourceNames.has(one))) return true;
    return !features.includes(name) && (sourceSets.includes(namespaceOf(name)) || resolved.some(sharesItem));
  };

  const names = [...new Set(features.flatMap((feature) => expand(feature, rows, sets)))];
  const ruledOut = names.filter(givesTargetAway);
  const featureNames = names.filter((name) => !ruledOut.includes(name));
  if (featureNames.length === 0) {
    cannotValidate(`No feature is left, since these would give the target away: ${someOf(ruledOut)}. Add others.`);
  }
  return { featureNames, ruledOut };
}

function expand(feature: string, rows: Candidate[], sets: FeatureSets): string[] {
  const pattern = feature.includes('.') ? feature : `${feature}.*`;
  const matches = pattern.includes('*') ? new Set(rows.flatMap((row) => namesMatching(pattern, row))) : [pattern];
  const namespace = namespaceOf(pattern);
  // A row also holds values that are not for learners, such as free text.
  const ofSet = new Set(sets[namespace]?.map((name) => `${namespace}.${name}`));
  const isUsable = (name: string, row: Candidate): boolean =>
    valueOf(name, row) !== null && (isAttribute(name) || ofSet.has(resolveName(name, row)!));

  const names = [...matches].filter((name) => rows.some((row) => isUsable(name, row)));
  if (names.length === 0) refuseAbsent(feature, feature === pattern ? 'the feature' : 'any feature of the set', rows);
  return names.sort(compareText);
}
