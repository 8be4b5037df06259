import { mean } from '../../../stats/descriptive.js';
import type { Cut, Impurity } from './cut-finder.js';
import { xLogX } from './x-log-x.js';

const { log } = Math;

/** Gains closer than this differ only by rounding. */
const TOLERANCE = 1e-9;

export interface Criterion {
  impurity: Impurity;
  /** Chooses among the best cuts of one or more columns, or declines them all. */
  choose(cuts: Cut[]): Cut | null;
}

export const CRITERIA = {
  'gain-ratio': { impurity: 'entropy', choose: byGainRatio },
  gini: { impurity: 'gini', choose: byGain },
  entropy: { impurity: 'entropy', choose: byGain },
} satisfies Record<string, Criterion>;

/** As in CART, a cut that gains nothing is still made, since those under it may. */
function byGain(cuts: Cut[]): Cut {
  return cuts.reduce((best, cut) => (cut.gain > best.gain ? cut : best));
}

/**
 * As in C4.5, release 8 (Quinlan, 1996). A cut first pays for naming its threshold among the candidates. Only those that
 * then gain at least the average compete, since a lopsided cut has a high ratio for little gain.
 */
function byGainRatio(cuts: Cut[]): Cut | null {
  const useful = cuts
    .map((cut) => ({ ...cut, gain: cut.gain - log(cut.candidates) }))
    .filter(({ gain }) => gain > TOLERANCE);
  const averageGain = mean(useful.map(({ gain }) => gain));
  if (averageGain === null) return null;
  return useful
    .filter(({ gain }) => gain >= averageGain * (1 - TOLERANCE))
    .reduce((best, cut) => (gainRatio(cut) > gainRatio(best) ? cut : best));
}

function gainRatio({ gain, shareBelow }: Cut): number {
  return gain / -(xLogX(shareBelow) + xLogX(1 - shareBelow));
}
