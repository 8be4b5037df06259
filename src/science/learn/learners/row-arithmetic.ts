// Arithmetic between `count` numbers of a model, from `first`, and as many inputs, from `start`. Models stay plain
// arrays while they are fitted too, so that these loops meet one kind of array and are compiled for it.

export function dotRow(model: number[], first: number, values: Float64Array, start: number, count: number): number {
  let total = 0;
  let i = 0;
  for (; i + 3 < count; i += 4) {
    const m = first + i;
    const v = start + i;
    total +=
      model[m] * values[v] + model[m + 1] * values[v + 1] + model[m + 2] * values[v + 2] + model[m + 3] * values[v + 3];
  }
  for (; i < count; i++) total += model[first + i] * values[start + i];
  return total;
}

export function squaredDistance(
  model: number[],
  first: number,
  values: Float64Array,
  start: number,
  count: number,
): number {
  let total = 0;
  let i = 0;
  for (; i + 3 < count; i += 4) {
    const m = first + i;
    const v = start + i;
    const a = model[m] - values[v];
    const b = model[m + 1] - values[v + 1];
    const c = model[m + 2] - values[v + 2];
    const d = model[m + 3] - values[v + 3];
    total += a * a + b * b + c * c + d * d;
  }
  for (; i < count; i++) total += (model[first + i] - values[start + i]) ** 2;
  return total;
}

/** Adds `factor` times the inputs to `sums`. */
export function addRow(
  sums: Float64Array,
  first: number,
  factor: number,
  values: Float64Array,
  start: number,
  count: number,
): void {
  let i = 0;
  for (; i + 3 < count; i += 4) {
    const s = first + i;
    const v = start + i;
    sums[s] += factor * values[v];
    sums[s + 1] += factor * values[v + 1];
    sums[s + 2] += factor * values[v + 2];
    sums[s + 3] += factor * values[v + 3];
  }
  for (; i < count; i++) sums[first + i] += factor * values[start + i];
}

/** A copy that JSON gives back unchanged: adding 0 turns −0 into 0. */
export function plainNumbers(values: Float64Array): number[] {
  const numbers: number[] = [];
  for (let i = 0; i < values.length; i++) numbers.push(values[i] + 0);
  return numbers;
}
