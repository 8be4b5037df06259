import { dot } from '../../stats/arithmetic.js';
import { mean, populationSd } from '../../stats/descriptive.js';
import type { Random } from '../../stats/random.js';
import { fillValleys } from './fill-valleys.js';
import { coordinatesOn, type Points, type Span } from './points.js';
import { correlation, quantilesOf } from './shapes.js';

const { max, min, sqrt } = Math;

/** A number with more than two values. */
interface Measure {
  dimension: number;
  observed: Float64Array;
  /** Ascending, and with the observed mean and SD. */
  withOnePeak: Float64Array;
}

/**
 * Each call draws people who are like these but have no types. Tibshirani's uniform box would not do: beside it, every
 * category and every step of a rating scale is a cluster. So categories and two-valued numbers are shuffled among the
 * people, each on its own. Other numbers lose the valleys between their peaks, and keep their correlations by a Gaussian
 * copula, since one long cloud is not two types.
 */
export function referenceOf(points: Points, spans: Span[], random: Random): () => Points {
  const { count, dimensions } = points;
  const people = [...Array(count).keys()];
  const measureOfSpan = spans.map(({ first, width }) => (width === 1 ? measureOn(points, first) : null));
  const measures = measureOfSpan.filter((measure) => measure !== null);
  const shuffledSpans = spans.filter((_, i) => !measureOfSpan[i]);
  const loadings = loadingsOf(measures, count);

  return () => {
    const values = new Float64Array(points.values.length);
    for (const { first, width } of shuffledSpans) {
      random.shuffled(people).forEach((from, to) => {
        for (let i = first; i < first + width; i++) values[to * dimensions + i] = points.values[from * dimensions + i];
      });
    }
    const factors = uncorrelatedNormals(count, measures.length, random);
    measures.forEach(({ dimension, withOnePeak }, i) => {
      const latent = new Float64Array(count);
      loadings[i].forEach((loading, factor) => addTo(latent, loading, factors[factor]));
      people
        .toSorted((a, b) => latent[a] - latent[b])
        .forEach((person, rank) => (values[person * dimensions + dimension] = withOnePeak[rank]));
    });
    return { count, dimensions, values };
  };
}

function measureOn(points: Points, dimension: number): Measure | null {
  const observed = coordinatesOn(points, dimension);
  // Missing values lie at 0, off the steps of a rating scale.
  const known = [...observed.filter(Boolean).sort()];
  if (new Set(known).size <= 2) return null;
  const filled = new Float64Array(observed.length);
  filled.set(fillValleys(known));
  const [from, to] = [mean(filled)!, mean(observed)!];
  const stretch = populationSd(observed)! / (populationSd(filled) || 1);
  return { dimension, observed, withOnePeak: filled.sort().map((value) => to + (value - from) * stretch) };
}

/**
 * The Cholesky factor of the correlations that normal variables need, if they are to have the observed ones once they take
 * the measures' shapes. Where no variables could, each loading is as near as the variance that is left allows.
 */
function loadingsOf(measures: Measure[], count: number): number[][] {
  const normal = quantilesOf('normal', count);
  const attenuations = measures.map(({ withOnePeak }) => correlation(withOnePeak, normal) || 1);
  const loadings: number[][] = [];
  measures.forEach(({ observed }, i) => {
    const own: number[] = [];
    const room = (): number => sqrt(max(0, 1 - dot(own, own)));
    loadings.forEach((earlier, j) => {
      const wanted = correlation(observed, measures[j].observed) / (attenuations[i] * attenuations[j]);
      const loading = earlier[j] > 1e-6 ? (wanted - dot(own, earlier)) / earlier[j] : 0;
      own.push(max(-room(), min(room(), loading)));
    });
    loadings.push([...own, room()]);
  });
  return loadings;
}

/**
 * Each has a length of 1. Chance correlations are taken out, as in Iman and Conover (1982): the observed ones hold their
 * share of chance already, and a second share would hide real types among few people.
 */
function uncorrelatedNormals(people: number, count: number, random: Random): Float64Array[] {
  const constant = new Float64Array(people).fill(1 / sqrt(people));
  const drawn: Float64Array[] = [];
  while (drawn.length < count) {
    const next = constant.map(() => random.normal());
    // No more directions than people can be at right angles.
    for (const other of [constant, ...drawn].slice(0, people - 1)) addTo(next, -dot(other, next), other);
    const length = sqrt(dot(next, next));
    drawn.push(next.map((value) => value / length));
  }
  return drawn;
}

function addTo(target: Float64Array, factor: number, values: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * values[i];
}
