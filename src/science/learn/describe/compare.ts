// Which test suits which data.
import { commonestFirst, tally } from '../../collections.js';
import { chiSquare, fisherExact } from '../../stats/count-tests.js';
import { sum } from '../../stats/descriptive.js';
import { mannWhitney, wilcoxon } from '../../stats/rank-tests.js';
import { shapiroWilk } from '../../stats/shapiro-wilk.js';
import { cohenD, pairedT, welchT } from '../../stats/t-tests.js';
import { present } from './participants.js';

const NORMALITY_ALPHA = 0.05;
const MIN_PER_CATEGORY = 5;

export interface Comparison {
  /** Null where there is nothing to compare: a side is empty, or every value is the same. */
  test: 'welch' | 'mann-whitney' | 'paired-t' | 'wilcoxon' | 'chi-square' | 'fisher' | null;
  /** t, the first side's U, the sum of the positive ranks, or χ². Fisher's test has none. */
  statistic: number | null;
  /** In pooled SDs, for paired values too, so that all rows of a table are on one scale. */
  cohenD: number | null;
  pValue: number | null;
}

const UNTESTED: Comparison = { test: null, statistic: null, cohenD: null, pValue: null };

/**
 * Takes each participant's value on either side, or null. It tests those who have both or those who have only one,
 * whichever are more, so that nobody counts twice.
 */
export function compareNumbers(first: (number | null)[], second: (number | null)[]): Comparison {
  const [bothX, onlyX] = byPresenceIn(second, first);
  const [bothY, onlyY] = byPresenceIn(first, second);
  const unpairedCount = onlyX.length > 0 && onlyY.length > 0 ? onlyX.length + onlyY.length : 0;
  const comparison = unpairedCount > bothX.length ? compareUnpaired(onlyX, onlyY) : comparePaired(bothX, bothY);
  return comparison.pValue === null ? UNTESTED : comparison;
}

/** Takes the categories of each group's members. */
export function compareCategories(groups: string[][]): Comparison {
  const pools = pooledCategories(groups.flat());
  const counts = groups
    .filter((group) => group.length > 0)
    .map(tally)
    .map((ofGroup) => pools.map((pool) => sum(pool.map((category) => ofGroup.get(category) ?? 0))));
  if (counts.length === 2 && pools.length === 2) return { ...UNTESTED, test: 'fisher', pValue: fisherExact(counts) };
  const result = chiSquare(counts);
  return result ? { ...UNTESTED, test: 'chi-square', statistic: result.statistic, pValue: result.pValue } : UNTESTED;
}

function byPresenceIn(other: (number | null)[], values: (number | null)[]): [shared: number[], own: number[]] {
  return [present(values.filter((_, i) => other[i] !== null)), present(values.filter((_, i) => other[i] === null))];
}

function compareUnpaired(x: number[], y: number[]): Comparison {
  if (!looksNormal(x) || !looksNormal(y)) return { test: 'mann-whitney', ...mannWhitney(x, y), cohenD: cohenD(x, y) };
  const { t, pValue } = welchT(x, y);
  return { test: 'welch', statistic: t, pValue, cohenD: cohenD(x, y) };
}

function comparePaired(x: number[], y: number[]): Comparison {
  const differences = x.map((value, i) => value - y[i]);
  const { t, pValue } = pairedT(differences);
  return t !== null && looksNormal(differences)
    ? { test: 'paired-t', statistic: t, pValue, cohenD: cohenD(x, y) }
    : { test: 'wilcoxon', ...wilcoxon(differences), cohenD: cohenD(x, y) };
}

/** Values too few or too alike to test do not. */
function looksNormal(values: number[]): boolean {
  return (shapiroWilk(values)?.pValue ?? 0) >= NORMALITY_ALPHA;
}

/** χ² makes far too much of a rare category in a small class, so the rarest count as one, while two remain. */
function pooledCategories(texts: string[]): string[][] {
  const separate = commonestFirst(texts);
  const pool: string[] = [];
  let pooled = 0;
  while (separate.length > 1 && (pooled < MIN_PER_CATEGORY || separate.at(-1)![1] < MIN_PER_CATEGORY)) {
    const [category, count] = separate.pop()!;
    pool.push(category);
    pooled += count;
  }
  return [...separate.map(([category]) => [category]), ...(pool.length > 0 ? [pool] : [])];
}
