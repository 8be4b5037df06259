import type { Random } from '../../stats/random.js';
import type { TrainingSet } from '../learners/learner.js';
import type { SettingRules, Settings } from '../settings.js';
import type { Work } from '../work.js';

/** Training rows, with the columns of each feature. A category's are kept or dropped together, and may be none. */
export interface Candidates extends TrainingSet {
  columnsOfFeature: number[][];
}

export interface Selection {
  /** Positions in `columnsOfFeature`, ascending. There is at least one, and each has a column. */
  kept: number[];
  /** Where the search is repeated over inner folds: how many there were, and how many of them chose each feature. */
  votes?: { folds: number; ofFeature: number[] };
}

export interface Selector<Of extends Settings = Settings> {
  settings: SettingRules<Of>;
  /** The most features that it can search in reasonable time, where there is such a limit. */
  maxFeatures?: number;
  select(candidates: Candidates, random: Random, settings: Of): Work<Selection>;
}
