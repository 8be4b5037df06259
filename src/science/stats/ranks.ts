/** From 1, with equal values sharing the mean of their ranks. */
export function midranks(values: number[]): number[] {
  const ascending = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const ranks = new Array<number>(values.length).fill(0);
  for (let start = 0, end = 1; start < ascending.length; start = end++) {
    while (end < ascending.length && values[ascending[end]] === values[ascending[start]]) end++;
    for (let i = start; i < end; i++) ranks[ascending[i]] = (start + 1 + end) / 2;
  }
  return ranks;
}
