import { commonestFirst } from '../../collections.js';
import { mean, populationSd, sum } from '../../stats/descriptive.js';
import type { Value } from '../../values.js';
import type { Points, Span } from './points.js';

const { abs, sqrt } = Math;

/** Text with more distinct values than this share of its holders names people rather than kinds of people. */
const MAX_DISTINCT_SHARE = 0.5;
/** Rarer categories than these count as one. */
const MAX_CATEGORIES = 30;
/** Beyond this a sum of squares could overflow. */
const MAX_MAGNITUDE = 1e100;

/** How one attribute becomes coordinates, whose means are 0 and whose variances add up to 1. */
export interface Scale extends Span {
  /** Its position among a person's values. */
  attribute: number;
  /** Null for a number. */
  categories: string[] | null;
  /** A number's mean, or each category's share. */
  centres: number[];
  spread: number;
}

/** Leaves out what is constant, and text that is nearly an id. An attribute with any text is categories throughout. */
export function fitScales(people: Value[][], attributeCount: number): Scale[] {
  const scales: Scale[] = [];
  for (let attribute = 0, first = 0; attribute < attributeCount; attribute++) {
    const known = knownValues(people, attribute);
    const scale = known.every((value) => typeof value === 'number') ? ofNumbers(known) : ofTexts(known.map(String));
    if (!scale) continue;
    scales.push({ ...scale, attribute, first, width: scale.centres.length });
    first += scale.centres.length;
  }
  return scales;
}

/** A missing value is put at the mean, which is 0. */
export function pointsOf(people: Value[][], scales: Scale[]): Points {
  const dimensions = sum(scales.map(({ width }) => width));
  const values = new Float64Array(people.length * dimensions);
  for (const { attribute, first, width, categories, centres, spread } of scales) {
    people.forEach(({ [attribute]: value }, person) => {
      if (!isKnown(value)) return;
      const position = categories ? positionOf(String(value), categories) : 0;
      const amount = categories ? 1 : Number(value);
      for (let i = 0; i < width; i++) {
        values[person * dimensions + first + i] = ((i === position ? amount : 0) - centres[i]) / spread;
      }
    });
  }
  return { count: people.length, dimensions, values };
}

export function knownValues(people: Value[][], attribute: number): (number | string)[] {
  return people.map((values) => values[attribute]).filter(isKnown);
}

/** The commonest first. */
export function categoryShares(texts: string[]): { category: string; share: number }[] {
  return commonestFirst(texts).map(([category, count]) => ({ category, share: count / texts.length }));
}

type Fit = Pick<Scale, 'categories' | 'centres' | 'spread'>;

function ofNumbers(numbers: number[]): Fit | null {
  const spread = populationSd(numbers);
  return spread ? { categories: null, centres: [mean(numbers)! + 0], spread } : null;
}

function ofTexts(texts: string[]): Fit | null {
  const counted = categoryShares(texts);
  if (counted.length < 2 || counted.length > MAX_DISTINCT_SHARE * texts.length) return null;
  const shares = counted.map(({ share }) => share);
  const rare = shares.splice(MAX_CATEGORIES);
  if (rare.length > 0) shares.push(sum(rare));
  return {
    categories: counted.slice(0, MAX_CATEGORIES).map(({ category }) => category),
    centres: shares,
    spread: sqrt(sum(shares.map((share) => share * (1 - share)))),
  };
}

function positionOf(text: string, categories: string[]): number {
  const position = categories.indexOf(text);
  return position < 0 ? categories.length : position;
}

function isKnown(value: Value): value is number | string {
  return typeof value === 'number' ? abs(value) <= MAX_MAGNITUDE : typeof value === 'string';
}
