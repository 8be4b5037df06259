const { POSITIVE_INFINITY } = Number;

/** People in the space where they are clustered, one after another. */
export interface Points {
  count: number;
  dimensions: number;
  values: Float64Array;
}

/** The dimensions that one attribute takes up: one for a number, and one for each category. */
export interface Span {
  first: number;
  width: number;
}

export function takePoints({ dimensions, values }: Points, chosen: number[]): Points {
  const taken = new Float64Array(chosen.length * dimensions);
  chosen.forEach((point, i) =>
    taken.set(values.subarray(point * dimensions, (point + 1) * dimensions), i * dimensions),
  );
  return { count: chosen.length, dimensions, values: taken };
}

export function coordinatesOn({ count, dimensions, values }: Points, dimension: number): Float64Array {
  return new Float64Array(count).map((_, point) => values[point * dimensions + dimension]);
}

export function squaredDistance(
  { dimensions, values }: Points,
  point: number,
  centres: Points,
  centre: number,
): number {
  const others = centres.values;
  let total = 0;
  for (let at = point * dimensions, end = at + dimensions, other = centre * dimensions; at < end; at++, other++) {
    const gap = values[at] - others[other];
    total += gap * gap;
  }
  return total;
}

/** The first, on a tie. */
export function nearestCentre(points: Points, point: number, centres: Points): number {
  let nearest = 0;
  let least = POSITIVE_INFINITY;
  for (let centre = 0; centre < centres.count; centre++) {
    const distance = squaredDistance(points, point, centres, centre);
    if (distance < least) {
      least = distance;
      nearest = centre;
    }
  }
  return nearest;
}
