import type { Sample } from './sample.js';

/** Sums over a sample's items, of which each has `m` labels, `c` of them with the value in question. */
export interface Tally {
  items: number;
  disputes: number;
  /** By row: the share of its pairs of labels that agree. */
  agreementOfRow: Float64Array;
  /** By value: Σ c. */
  labels: Float64Array;
  /** By value: the mean of c / m. */
  shares: Float64Array;
  /** By value: Σ c (m − c) / (m − 1), its coincidences with other values. */
  clashes: Float64Array;
  /** By value: the mean of c (m − c) / (m (m − 1)). Together they are the observed disagreement. */
  clashShares: Float64Array;
  /** By value: Σ c (c − 1), of a possible Σ c (m − 1). */
  matches: Float64Array;
  possibleMatches: Float64Array;
}

export function tallyOf({ starts, values, itemsOfRow, scaleCodes }: Sample): Tally {
  const byValue = (): Float64Array => new Float64Array(scaleCodes.length);
  const [labels, shares, clashes, clashShares, matches, possibleMatches, counts] = Array.from({ length: 7 }, byValue);
  const agreementOfRow = new Float64Array(itemsOfRow.length);
  let items = 0;
  let disputes = 0;
  for (let row = 0; row < itemsOfRow.length; row++) {
    const weight = itemsOfRow[row];
    const m = starts[row + 1] - starts[row];
    for (let at = starts[row]; at < starts[row + 1]; at++) counts[values[at]]++;
    items += weight;
    if (counts[values[starts[row]]] < m) disputes += weight;
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const value = values[at];
      const c = counts[value];
      if (c === 0) continue;
      counts[value] = 0;
      const clash = (weight * c * (m - c)) / (m - 1);
      labels[value] += weight * c;
      shares[value] += (weight * c) / m;
      clashes[value] += clash;
      clashShares[value] += clash / m;
      matches[value] += weight * c * (c - 1);
      possibleMatches[value] += weight * c * (m - 1);
      agreementOfRow[row] += (c * (c - 1)) / (m * (m - 1));
    }
  }
  for (let value = 0; value < scaleCodes.length; value++) {
    shares[value] /= items;
    clashShares[value] /= items;
  }
  return { items, disputes, agreementOfRow, labels, shares, clashes, clashShares, matches, possibleMatches };
}
