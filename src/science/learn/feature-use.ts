import { mean, sampleSd, sum } from '../stats/descriptive.js';
import type { FoldSummary } from './fold-result.js';

export interface FeatureUse {
  feature: string;
  /** The mean and SD over folds of the fall in AUC when it is shuffled. It is 0 in a fold that did not keep it. */
  importance: number;
  importanceSd: number;
  /** Null without `select`. */
  foldsKept: number | null;
  /** Over all folds: the inner folds that chose it, and how many there were. Null where the method has none. */
  votes: number | null;
  votesPossible: number | null;
}

/** The most important first. */
export function featureUse(featureNames: string[], folds: FoldSummary[], hasSelection: boolean): FeatureUse[] {
  const fallsOfFold = folds.map(
    ({ selection, importance }) => new Map(selection.kept.map((feature, i) => [feature, importance[i]])),
  );
  const ballots = folds.flatMap(({ selection }) => selection.votes ?? []);
  const uses = featureNames.map((name, feature) => {
    const falls = fallsOfFold.map((fallOf) => fallOf.get(feature) ?? 0);
    return {
      feature: name,
      importance: mean(falls)!,
      importanceSd: sampleSd(falls)!,
      foldsKept: hasSelection ? fallsOfFold.filter((fallOf) => fallOf.has(feature)).length : null,
      votes: ballots.length > 0 ? sum(ballots.map(({ ofFeature }) => ofFeature[feature])) : null,
      votesPossible: ballots.length > 0 ? sum(ballots.map((ballot) => ballot.folds)) : null,
    };
  });
  return uses.sort((a, b) => b.importance - a.importance);
}
