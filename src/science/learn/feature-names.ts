import { compareText } from '../names.js';
import { type Candidate, cannotValidate, refuseAbsent } from './candidates.js';
import type { AnalysisDefinition } from './definition.js';
import { someOf } from './scalars.js';
import { type FeatureSets, isAttribute, namesMatching, namespaceOf, resolveName, valueOf } from './value-names.js';

/**
 * Expands sets and wildcards to the names that some row has a value for, and takes out what would give the target away:
 * its sources always, and the rest of a source's feature set unless named on their own.
 */
export function chooseFeatures(
  { features, target }: AnalysisDefinition,
  rows: Candidate[],
  sets: FeatureSets,
): { featureNames: string[]; ruledOut: string[] } {
  const sources = target.minus === undefined ? [target.from] : [target.from, target.minus];
  const sourceSets = sources.filter((source) => !isAttribute(source)).map(namespaceOf);
  // With a placeholder, what is the target of any one row is ruled out for all of them.
  const sourceNames = new Set(rows.flatMap((row) => sources.flatMap((source) => resolveName(source, row) ?? [])));
  const givesTargetAway = (name: string): boolean =>
    (sourceSets.includes(namespaceOf(name)) && !features.includes(name)) ||
    rows.some((row) => sourceNames.has(resolveName(name, row) ?? ''));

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
