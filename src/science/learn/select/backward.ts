import type { Work } from '../work.js';
import type { Selector } from './selector.js';
import type { LossOfSubset } from './subset-judge.js';
import { selectByVote, VOTE_SETTINGS, type VoteSettings } from './wrapper.js';

export const backward: Selector<VoteSettings> = {
  settings: VOTE_SETTINGS,
  maxFeatures: 60,
  select: (candidates, random, settings) => selectByVote(candidates, random, settings, eliminate),
};

/** Drops the feature that is missed least, again and again, until dropping any would raise the loss. */
export function* eliminate(features: number[], lossOf: LossOfSubset): Work<number[]> {
  let best = features;
  let leastLoss = yield* lossOf(best);
  while (best.length > 1) {
    const current = best;
    for (const dropped of current) {
      const rest = current.filter((feature) => feature !== dropped);
      const loss = yield* lossOf(rest);
      if (loss <= leastLoss) [best, leastLoss] = [rest, loss];
    }
    if (best === current) break;
  }
  return best;
}
