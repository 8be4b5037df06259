import { sum } from '../stats/descriptive.js';
import type { CodedRatings } from './coded-ratings.js';
import { strengthOf } from './estimate.js';
import type { Sample } from './sample.js';
import { NO_SHARED_ITEM, ONE_CLASS } from './statistics.js';
import { tallyOf } from './tally.js';
import type { ValueAgreement } from './types.js';
import { marginsOf } from './weighted-kappa.js';

const UNUSED = 'No item with two labels was given this value.';
const NONE = { specificAgreement: null, kappa: null, strength: null, krippendorffAlpha: null, gwetAc1: null };

/** Each statistic is what it would be if all the other values were one. */
export function agreementPerValue({ scale, valueOfLabel }: CodedRatings, sample: Sample): ValueAgreement[] {
  const labels = new Int32Array(scale.values.length);
  for (let at = 0; at < valueOfLabel.length; at++) labels[valueOfLabel[at]]++;
  const localCodes = new Int32Array(scale.values.length).fill(-1);
  sample.scaleCodes.forEach((code, local) => (localCodes[code] = local));
  const tally = tallyOf(sample);
  const total = sum(tally.labels);
  const { first, second } = sample.isPair ? marginsOf(sample) : { first: tally.shares, second: tally.shares };

  const measure = (value: number): Omit<ValueAgreement, 'value' | 'labels'> => {
    if (value < 0) return { ...NONE, reason: total === 0 ? NO_SHARED_ITEM : UNUSED };
    const specificAgreement = tally.matches[value] / tally.possibleMatches[value];
    if (sample.scaleCodes.length === 1) return { ...NONE, specificAgreement, reason: ONE_CLASS };
    const disagreement = 2 * tally.clashShares[value];
    const kappa = 1 - disagreement / (first[value] * (1 - second[value]) + second[value] * (1 - first[value]));
    return {
      specificAgreement,
      kappa,
      strength: strengthOf(kappa),
      krippendorffAlpha:
        1 - ((total - 1) * tally.clashes[value]) / (tally.labels[value] * (total - tally.labels[value])),
      gwetAc1: 1 - disagreement / (1 - 2 * tally.shares[value] * (1 - tally.shares[value])),
      reason: null,
    };
  };
  return scale.values.map((value, code) => ({ value, labels: labels[code], ...measure(localCodes[code]) }));
}
