import { sum } from '../stats/descriptive.js';
import { normalQuantile, studentCriticalValue } from '../stats/distributions.js';

const ALPHA = 0.05;
const Z = normalQuantile(1 - ALPHA / 2);

/** A share of `of` rows, with its 95% interval. */
export interface Share {
  value: number;
  low: number;
  high: number;
  of: number;
}

/** One participant's rows. */
interface Tally {
  yes: number;
  rows: number;
}

/** Takes each participant's answers. The interval is Wilson's, on the number of independent rows that they are worth. */
export function shareOf(answersByParticipant: readonly (readonly boolean[])[]): Share | null {
  const tallies = answersByParticipant
    .filter((answers) => answers.length > 0)
    .map((answers) => ({ yes: answers.filter(Boolean).length, rows: answers.length }));
  if (tallies.length === 0) return null;
  const of = sum(tallies.map(({ rows }) => rows));
  const value = sum(tallies.map(({ yes }) => yes)) / of;
  const pull = Z ** 2 / effectiveRows(tallies, value, of);
  const centre = (value + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  return { value, low: value === 0 ? 0 : centre - margin, high: value === 1 ? 1 : centre + margin, of };
}

/**
 * From the variance between participants, made smaller where they are few (Korn and Graubard, 1998). It is at least
 * what the rows are worth if each participant's all agree, which is assumed where no variance can be measured.
 */
function effectiveRows(tallies: Tally[], share: number, total: number): number {
  const least = total ** 2 / sum(tallies.map(({ rows }) => rows ** 2));
  const df = tallies.length - 1;
  if (df === 0 || share === 0 || share === 1) return least;
  const variance = ((df + 1) / df) * sum(tallies.map(({ yes, rows }) => ((yes - share * rows) / total) ** 2));
  const estimate = ((share * (1 - share)) / variance) * (Z / studentCriticalValue(ALPHA, df)) ** 2;
  return Math.max(least, Math.min(total, estimate));
}
