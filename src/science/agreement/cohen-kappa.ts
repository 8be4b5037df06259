import { measureAgreement } from './agreement.js';
import type { Statistics } from './types.js';

/** The agreement of two annotators, from each item's two values. */
export function cohenKappa(pairs: readonly (readonly [string, string])[]): Statistics {
  return measureAgreement(
    pairs.flatMap((pair, item) =>
      pair.map((value, side) => ({ item: `${item}`, task: '', annotator: `${side}`, value })),
    ),
  );
}
