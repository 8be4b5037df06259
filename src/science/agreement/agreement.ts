import { groupBy } from '../collections.js';
import { compareText } from '../names.js';
import { cohenKappa, noKappa, type Kappa } from './cohen-kappa.js';

/** One annotator's value for one item. An annotator rates an item at most once. */
export interface Rating {
  item: string;
  task: string;
  annotator: string;
  value: string;
}

export interface PairKappa extends Kappa {
  annotators: string[];
}

export interface Agreement extends Kappa {
  annotators: string[];
  /** Every two annotators who share an item. */
  pairs: PairKappa[];
  tasks: (Kappa & { task: string })[];
}

export function measureAgreement(ratings: Rating[]): Agreement {
  const pairs = pairKappas(ratings);
  const tasks = [...groupBy(ratings, (rating) => rating.task)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([task, ofTask]) => ({ task, ...overall(ofTask, pairKappas(ofTask)) }));
  const annotators = [...new Set(ratings.map((rating) => rating.annotator))].sort(compareText);
  return { ...overall(ratings, pairs), annotators, pairs, tasks };
}

/** The value that everyone gave, or null for an item in dispute. */
export function unanimousValue(values: readonly string[]): string | null {
  return values.every((value) => value === values[0]) ? values[0] : null;
}

function overall(ratings: Rating[], pairs: PairKappa[]): Kappa {
  if (pairs.length <= 1) return pairs[0] ?? cohenKappa([]);
  const shared = [...groupBy(ratings, (rating) => rating.item).values()].filter((ofItem) => ofItem.length > 1);
  return noKappa("Cohen's kappa is for two annotators, and more took part, so it is given per pair.", shared.length);
}

function pairKappas(ratings: Rating[]): PairKappa[] {
  const couples: [Rating, Rating][] = [];
  for (const ofItem of groupBy(ratings, (rating) => rating.item).values()) {
    ofItem.sort((a, b) => compareText(a.annotator, b.annotator));
    for (const [index, first] of ofItem.entries()) {
      for (const second of ofItem.slice(index + 1)) couples.push([first, second]);
    }
  }
  return [...groupBy(couples, ([first, second]) => `${first.annotator}\0${second.annotator}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, ofPair]) => ({
      ...cohenKappa(ofPair.map(([first, second]) => [first.value, second.value])),
      annotators: ofPair[0].map((rating) => rating.annotator),
    }));
}
