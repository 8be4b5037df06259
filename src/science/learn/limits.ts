import { BALANCES } from './balance.js';
import { cannotValidate } from './candidates.js';
import type { Dataset } from './dataset.js';
import { columnsOfFeatures, fitEncoders } from './encoding.js';
import { classTotals } from './learners/class-totals.js';
import { learnerNamed } from './learners/registry.js';
import type { Procedure } from './procedure-definition.js';
import { someOf } from './scalars.js';
import { SELECTORS } from './select/registry.js';
import { allRows, tableOf } from './table.js';

/** Judges all the rows at the start, or every fold could pass and the final model be refused after all that work. */
export function requireWithinLimits(dataset: Dataset, procedure: Procedure): void {
  const { rows, classNames, featureNames } = dataset;
  const { learners, balance, select } = procedure;
  const classOfRow = rows.map((row) => row.classIndex);
  const rowCount = BALANCES[balance.method].addsRows
    ? classNames.length * Math.max(...classTotals(classOfRow, classNames.length))
    : rows.length;
  for (const { learner } of learners) {
    const { maxRows = Infinity, needs = [] } = learnerNamed(learner);
    const lacking = needs.find((name) => !featureNames.includes(name));
    if (lacking) cannotValidate(`The learner "${learner}" needs the feature "${lacking}".`);
    if (rowCount <= maxRows) continue;
    const added = rowCount > rows.length ? `, with those that "${balance.method}" adds` : '';
    cannotValidate(
      `The learner "${learner}" is too slow for more than ${maxRows} rows, and this analysis has ${rowCount}${added}. ` +
        'Use "logistic" or "forest", or keep fewer rows with "where".',
    );
  }
  const table = tableOf(dataset);
  const columnCount = columnsOfFeatures(fitEncoders(table, allRows(table))).flat().length;
  if (columnCount === 0 && !dataset.predictors?.length) {
    cannotValidate(
      `There is nothing to learn from: no two participants share a value of ${someOf(featureNames)}, which is text.`,
    );
  }
  // What selection leaves is known only in each fold.
  if (!select) for (const { learner } of learners) requireFewEnoughColumns(learner, columnCount);
  const maxFeatures = (select && SELECTORS[select.method].maxFeatures) ?? Infinity;
  if (featureNames.length > maxFeatures) {
    cannotValidate(
      `The selection "${select?.method}" is too slow for more than ${maxFeatures} features, and this analysis has ` +
        `${featureNames.length}. Use "information-gain", or name fewer.`,
    );
  }
}

export function requireFewEnoughColumns(learner: string, columnCount: number): void {
  const { maxColumns = Infinity } = learnerNamed(learner);
  if (columnCount <= maxColumns) return;
  cannotValidate(
    `The learner "${learner}" takes at most ${maxColumns} columns, and these features make ${columnCount}, ` +
      'counting one for each category. Name fewer, or use "select".',
  );
}
