import { dot } from '../stats/arithmetic.js';
import { sum } from '../stats/descriptive.js';
import type { Sample } from './sample.js';
import type { Tally } from './tally.js';

/** Krippendorff (2011), here and below, for a sample with two values or more. */
export function nominalAlpha({ labels, clashes }: Tally): number {
  const total = sum(labels);
  return 1 - ((total - 1) * sum(clashes)) / (total ** 2 - dot(labels, labels));
}

/** The ordinal distance between two values is the interval one between their mean ranks. */
export function ordinalAlpha(sample: Sample, tally: Tally): number {
  let labelsSoFar = 0;
  const meanRanks = tally.labels.map((labels) => (labelsSoFar += labels) - labels / 2);
  return intervalAlpha(sample, tally, meanRanks);
}

/** The squared differences among m numbers add up to m times their squared deviations, so no pair is visited. */
export function intervalAlpha(
  { starts, values, itemsOfRow }: Sample,
  { labels }: Tally,
  positions: Float64Array,
): number {
  let within = 0;
  for (let row = 0; row < itemsOfRow.length; row++) {
    const m = starts[row + 1] - starts[row];
    const origin = positions[values[starts[row]]];
    let offsets = 0;
    let squares = 0;
    for (let at = starts[row] + 1; at < starts[row + 1]; at++) {
      const offset = positions[values[at]] - origin;
      offsets += offset;
      squares += offset * offset;
    }
    within += (itemsOfRow[row] * (m * squares - offsets * offsets)) / (m - 1);
  }
  const total = sum(labels);
  const mean = dot(labels, positions) / total;
  const deviations = dot(
    labels,
    positions.map((position) => (position - mean) ** 2),
  );
  return 1 - ((total - 1) * within) / (total * deviations);
}
