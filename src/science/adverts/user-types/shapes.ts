import { indexOfLargest, mean, populationSd } from '../../stats/descriptive.js';
import { normalQuantile } from '../../stats/distributions.js';

const { exp, log } = Math;

/** Each one's quantile function, up to location and scale. The log-normal's logarithm has an SD of 1. */
const SHAPES = {
  normal: normalQuantile,
  uniform: (share: number) => share,
  exponential: (share: number) => -log(1 - share),
  'log-normal': (share: number) => exp(normalQuantile(share)),
};

type Shape = keyof typeof SHAPES;

/** The distribution under which an attribute's probability plot is straightest (Filliben, 1975). */
export function distributionOf(known: (number | string)[]): string {
  if (!known.every((value) => typeof value === 'number')) return 'categorical';
  if (new Set(known).size <= 2) return 'binary';
  const ascending = Float64Array.from(known).sort();
  const shapes = Object.keys(SHAPES) as Shape[];
  return shapes[indexOfLargest(shapes.map((shape) => correlation(ascending, quantilesOf(shape, known.length))))];
}

export function quantilesOf(shape: Shape, count: number): Float64Array {
  return new Float64Array(count).map((_, i) => SHAPES[shape]((i + 0.5) / count));
}

/** 0 where either is constant. */
export function correlation(a: Float64Array, b: Float64Array): number {
  const [meanA, meanB] = [mean(a)!, mean(b)!];
  let products = 0;
  for (let i = 0; i < a.length; i++) products += (a[i] - meanA) * (b[i] - meanB);
  return products / a.length / (populationSd(a)! * populationSd(b)! || Infinity);
}
