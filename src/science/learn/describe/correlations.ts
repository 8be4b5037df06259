import { adjustDefined, holm } from '../../stats/adjust.js';
import { pearson, spearman } from '../../stats/correlation.js';
import { rowsByParticipant, type Table } from '../table.js';
import { meanAt, present } from './participants.js';

export interface Correlation {
  feature: string;
  target: string;
  participants: number;
  pearson: number | null;
  pearsonP: number | null;
  pearsonHolmP: number | null;
  spearman: number | null;
  spearmanP: number | null;
  spearmanHolmP: number | null;
}

/**
 * Each numeric feature with each target, between participants. A target has a value for each row, and NaN where it is
 * missing. The p-values are adjusted within each target and method.
 */
export function correlate(table: Table, targets: { name: string; values: Float64Array }[]): Correlation[] {
  const people = rowsByParticipant(table.participantOfRow);
  const columns = table.columns.filter((column) => 'numbers' in column);
  return targets.flatMap((target) => {
    const tests = columns.map(({ numbers }) => {
      const [x, y] = pairedMeans(numbers, target.values, people);
      return { participants: x.length, pearson: pearson(x, y), spearman: spearman(x, y) };
    });
    const [pearsonPs, spearmanPs] = (['pearson', 'spearman'] as const).map((method) =>
      tests.map((test) => test[method]?.pValue ?? null),
    );
    const [pearsonHolmPs, spearmanHolmPs] = [adjustDefined(pearsonPs, holm), adjustDefined(spearmanPs, holm)];
    return tests.map((test, i) => ({
      feature: columns[i].name,
      target: target.name,
      participants: test.participants,
      pearson: test.pearson?.r ?? null,
      pearsonP: pearsonPs[i],
      pearsonHolmP: pearsonHolmPs[i],
      spearman: test.spearman?.r ?? null,
      spearmanP: spearmanPs[i],
      spearmanHolmP: spearmanHolmPs[i],
    }));
  });
}

/** Each participant's two means, over the rows that have both values. */
function pairedMeans(x: Float64Array, y: Float64Array, people: number[][]): number[][] {
  const pairs = people.map((rows) => {
    const complete = rows.filter((row) => Number.isFinite(x[row]) && Number.isFinite(y[row]));
    const [ofX, ofY] = [meanAt(x, complete), meanAt(y, complete)];
    return ofX === null || ofY === null ? null : [ofX, ofY];
  });
  return [0, 1].map((side) => present(pairs).map((pair) => pair[side]));
}
