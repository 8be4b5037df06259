import { dot } from '../stats/arithmetic.js';
import { sum } from '../stats/descriptive.js';
import { type Estimate, strengthOf } from './estimate.js';
import { intervalAlpha, nominalAlpha, ordinalAlpha } from './krippendorff-alpha.js';
import { fleissKappa, gwetAc1 } from './pooled-kappa.js';
import type { Sample } from './sample.js';
import type { Scale } from './scale.js';
import { type Tally, tallyOf } from './tally.js';
import type { ConfusionCell, Statistics } from './types.js';
import { marginsOf, weightedKappa } from './weighted-kappa.js';
import { linearWeights, quadraticWeights, UNWEIGHTED } from './weights.js';

export const NO_SHARED_ITEM = 'No item was labelled by two annotators.';
export const ONE_CLASS = 'Every label of a shared item has the same value, so agreement cannot be told from chance.';
const NOT_A_PAIR = "Cohen's kappa is for two annotators, and more took part, so it is given per pair.";

interface Measures {
  observed?: number;
  chance?: number;
  reason?: string;
  cohen?: Estimate;
  linear?: Estimate;
  quadratic?: Estimate;
  fleiss?: Estimate;
  gwet?: Estimate;
  nominal?: number;
  ordinal?: number;
  interval?: number;
}

export function statisticsOf(sample: Sample, scale: Scale, { listsConfusion = true } = {}): Statistics {
  const tally = tallyOf(sample);
  const { observed, chance, reason, cohen, linear, quadratic, fleiss, gwet, ...alphas } = measure(sample, tally, scale);
  const kappa = cohen ?? fleiss;
  return {
    items: tally.items,
    labels: sample.labels,
    disputes: tally.disputes,
    observed: observed ?? null,
    chance: chance ?? null,
    cohenKappa: cohen?.value ?? null,
    low: kappa?.interval?.low ?? null,
    high: kappa?.interval?.high ?? null,
    strength: kappa ? strengthOf(kappa.value) : null,
    reason: reason ?? null,
    linearKappa: linear?.value ?? null,
    quadraticKappa: quadratic?.value ?? null,
    fleissKappa: fleiss?.value ?? null,
    krippendorffAlpha: alphas.ordinal ?? alphas.nominal ?? null,
    nominalAlpha: alphas.nominal ?? null,
    ordinalAlpha: alphas.ordinal ?? null,
    intervalAlpha: alphas.interval ?? null,
    gwetAc1: gwet?.value ?? null,
    intervals: {
      cohenKappa: cohen?.interval ?? null,
      linearKappa: linear?.interval ?? null,
      quadraticKappa: quadratic?.interval ?? null,
      fleissKappa: fleiss?.interval ?? null,
      gwetAc1: gwet?.interval ?? null,
    },
    confusion: sample.isPair && listsConfusion ? confusionOf(sample, scale) : [],
  };
}

function measure(sample: Sample, tally: Tally, { values, positions }: Scale): Measures {
  if (tally.items === 0) return { reason: NO_SHARED_ITEM };
  if (sample.scaleCodes.length === 1) return { observed: 1, chance: 1, reason: ONE_CLASS };

  const observed = sample.isPair
    ? (tally.items - tally.disputes) / tally.items
    : Math.max(0, 1 - sum(tally.clashShares));
  const measures: Measures = {
    observed,
    fleiss: fleissKappa(sample, tally, observed),
    gwet: gwetAc1(sample, tally, observed, values.length),
    nominal: nominalAlpha(tally),
  };
  if (positions) {
    measures.ordinal = ordinalAlpha(sample, tally);
    measures.interval = intervalAlpha(sample, tally, positionsIn(sample, positions.forAlpha));
  }
  if (!sample.isPair) return { ...measures, chance: dot(tally.shares, tally.shares), reason: NOT_A_PAIR };

  const margins = marginsOf(sample);
  measures.chance = dot(margins.first, margins.second);
  measures.cohen = weightedKappa(sample, margins, UNWEIGHTED);
  if (positions) {
    const steps = positionsIn(sample, positions.forKappa);
    measures.linear = weightedKappa(sample, margins, linearWeights(steps));
    measures.quadratic = weightedKappa(sample, margins, quadraticWeights(steps));
  }
  return measures;
}

/** In units of the gap between the first and the last. No statistic depends on that, and no power overflows. */
function positionsIn({ scaleCodes }: Sample, positions: number[]): Float64Array {
  const first = positions[scaleCodes[0]];
  const range = positions[scaleCodes[scaleCodes.length - 1]] - first;
  return new Float64Array(scaleCodes).map((code) => (positions[code] - first) / range);
}

function confusionOf({ values, itemsOfRow, scaleCodes }: Sample, scale: Scale): ConfusionCell[] {
  const nameAt = (at: number): string => scale.values[scaleCodes[values[at]]];
  return Array.from(itemsOfRow, (items, row) => ({ first: nameAt(2 * row), second: nameAt(2 * row + 1), items }));
}
