/** A division by 0 or an overflow leaves a statistic undefined. */
export function finiteOrNull(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}
