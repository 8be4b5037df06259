/** How many of the ascending `values`, of which there is at least one, are less than `limit`. */
export function countBelow(values: Float64Array, limit: number): number {
  let first = 0;
  for (let count = values.length; count > 1;) {
    const half = count >>> 1;
    // Arithmetic, since the processor would guess a branch wrongly half of the time.
    first += half * +(values[first + half - 1] < limit);
    count -= half;
  }
  return first + +(values[first] < limit);
}
