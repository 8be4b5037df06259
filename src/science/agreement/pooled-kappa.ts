import { dot } from '../stats/arithmetic.js';
import { type Estimate, intervalOf } from './estimate.js';
import type { Sample } from './sample.js';
import type { Tally } from './tally.js';

/** Fleiss (1971). Each item counts once however many labelled it, as in Gwet (2014). */
export function fleissKappa(sample: Sample, tally: Tally, observed: number): Estimate {
  return pooledKappa(sample, tally, observed, tally.shares);
}

/** Gwet (2008). `valueCount` is how many values could have been given. */
export function gwetAc1(sample: Sample, tally: Tally, observed: number, valueCount: number): Estimate {
  const chanceOfValue = tally.shares.map((share) => (1 - share) / (valueCount - 1));
  return pooledKappa(sample, tally, observed, chanceOfValue);
}

/** The variance is Gwet's (2008) linearisation, which takes the items as a sample and the annotators as fixed. */
function pooledKappa(sample: Sample, tally: Tally, observed: number, chanceOfValue: Float64Array): Estimate {
  const { starts, values, itemsOfRow } = sample;
  const { items, shares, agreementOfRow } = tally;
  const chance = dot(shares, chanceOfValue);
  const value = (observed - chance) / (1 - chance);
  if (items < 2) return { value, interval: null };

  let squares = 0;
  for (let row = 0; row < itemsOfRow.length; row++) {
    let chances = 0;
    for (let at = starts[row]; at < starts[row + 1]; at++) chances += chanceOfValue[values[at]];
    const chanceOfRow = chances / (starts[row + 1] - starts[row]);
    squares += itemsOfRow[row] * (agreementOfRow[row] - observed - 2 * (1 - value) * (chanceOfRow - chance)) ** 2;
  }
  return { value, interval: intervalOf(value, squares / (items * (items - 1) * (1 - chance) ** 2)) };
}
