/** How many rows each class has, or, given weights, how much they weigh. */
export function classTotals(classOfRow: ArrayLike<number>, classCount: number, weights?: ArrayLike<number>): number[] {
  const totals = new Array<number>(classCount).fill(0);
  for (let row = 0; row < classOfRow.length; row++) totals[classOfRow[row]] += weights ? weights[row] : 1;
  return totals;
}
