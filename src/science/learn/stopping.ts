const ENOUGH_AS_GOOD = 10;
const ENOUGH_WITH_NONE = 59;

/**
 * The p-value if a permutation test may stop here, else null. It stops early once the answer is plain either way (after
 * Besag and Clifford, 1991). `asGood` counts the permutations, of those `done`, that scored at least the observed AUC.
 */
export function pValueIfSettled(asGood: number, done: number, atMost: number): number | null {
  if (asGood === ENOUGH_AS_GOOD) return asGood / done;
  if (done === atMost || (done === ENOUGH_WITH_NONE && asGood === 0)) return (asGood + 1) / (done + 1);
  return null;
}
