import { groupBy } from '../collections.js';
import type { Random } from '../stats/random.js';
import type { Inputs, TrainingSet } from './learners/learner.js';
import { takeRows } from './learners/take-rows.js';

/** In a larger class, neighbours are sought in a sample of this size, so that time stays linear in the rows. */
const MAX_SEARCHED_ROWS = 1000;

/**
 * Adds a row for each of `origins`, at a random point on the line to one of its nearest neighbours in its class (Chawla
 * et al., 2002). The new row keeps its origin's categories and participant.
 */
export function smote(
  training: TrainingSet,
  origins: number[],
  neighbours: number,
  numericColumns: number[],
  random: Random,
): TrainingSet {
  const { inputs, classOfRow } = training;
  const { rowCount, columnCount, values } = inputs;
  const searched = groupBy(random.shuffled([...classOfRow.keys()]), (row) => classOfRow[row]);
  for (const rows of searched.values()) rows.splice(MAX_SEARCHED_ROWS);

  const grown = takeRows(training, [...classOfRow.keys(), ...origins]);
  const neighboursOf = new Map<number, number[]>();
  origins.forEach((origin, i) => {
    const near = neighboursOf.get(origin) ?? nearest(inputs, origin, searched.get(classOfRow[origin])!, neighbours);
    neighboursOf.set(origin, near);
    const towards = near.length > 0 ? near[random.int(near.length)] : origin;
    const share = random.next();
    for (const column of numericColumns) {
      const gap = values[towards * columnCount + column] - values[origin * columnCount + column];
      grown.inputs.values[(rowCount + i) * columnCount + column] += share * gap;
    }
  });
  return grown;
}

function nearest({ columnCount, values }: Inputs, origin: number, among: number[], count: number): number[] {
  const found: { row: number; distance: number }[] = [];
  for (const row of among) {
    let distance = 0;
    for (let column = 0; column < columnCount; column++) {
      const gap = values[row * columnCount + column] - values[origin * columnCount + column];
      distance += gap * gap;
    }
    if (row === origin || (found.length === count && distance >= found[count - 1].distance)) continue;
    found.splice(found.findLastIndex((other) => other.distance <= distance) + 1, 0, { row, distance });
    if (found.length > count) found.pop();
  }
  return found.map(({ row }) => row);
}
