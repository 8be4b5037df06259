import { InputError } from '../input-error.js';
import type { Value } from '../values.js';
import type { Dataset } from './dataset.js';
import { encode } from './encoding.js';
import type { Inputs } from './learners/learner.js';
import { learnerNamed } from './learners/registry.js';
import { applyPipeline, type Pipeline } from './pipeline.js';
import type { Procedure } from './procedure-definition.js';
import { fitProcedure } from './procedure.js';
import { learnerValue } from './rows.js';
import { seedsFor } from './seeds.js';
import { allRows, type Column, numberColumn, tableOf, textColumn, withFeatures } from './table.js';
import type { Work } from './work.js';

const FORMAT_VERSION = 2;

/** What the training rows had of one feature. */
export interface Extent {
  range: [least: number, most: number] | null;
  hadMissing: boolean;
}

/** Plain data for JSON. Whatever has an order is a list, since storage may reorder an object's keys. */
export interface StoredModel extends Pipeline {
  formatVersion: number;
  /** Those that were kept, where the procedure selects. */
  featureNames: string[];
  /** The features that were declared as categories. */
  categoryNames: string[];
  extents: Extent[];
  classNames: string[];
  cuts: number[] | null;
}

/** The procedure that was validated, on all the rows. */
export function* fitModel(dataset: Dataset, procedure: Procedure): Work<StoredModel> {
  const { categoryNames, classNames, cuts } = dataset;
  const table = tableOf(dataset);
  const fitted = yield* fitProcedure(table, allRows(table), procedure, seedsFor(procedure.seed, 'model'));
  const { columns } = withFeatures(table, fitted.selection.kept);
  return {
    formatVersion: FORMAT_VERSION,
    featureNames: columns.map(({ name }) => name),
    categoryNames,
    extents: columns.map(extentOf),
    classNames,
    cuts,
    ...fitted.pipelineOf(fitted.chosen),
  };
}

export function isReadable({ formatVersion, learner, learnerVersion }: StoredModel): boolean {
  return formatVersion === FORMAT_VERSION && learnerVersion === learnerNamed(learner).version;
}

/** Takes rows of values in the order of `featureNames`, and gives probabilities by `classNames`, row after row. */
export function predict(model: StoredModel, rows: Value[][]): Float64Array {
  return applyPipeline(model, encodeRows(model, rows));
}

export function encodeRows({ featureNames, categoryNames, encoders }: StoredModel, rows: Value[][]): Inputs {
  const columns = featureNames.map((name, feature) => {
    const isCategory = categoryNames.includes(name);
    const values = rows.map((row) => learnerValue(name, row[feature], isCategory));
    if ('categories' in encoders[feature]) return textColumn(name, values);
    if (values.every((value) => typeof value !== 'string')) return numberColumn(name, values);
    const message = `The model needs a number for "${name}", and got text.`;
    throw new InputError('invalid-input', message, [{ field: name, message }]);
  });
  return encode(encoders, columns, [...rows.keys()]);
}

function extentOf(column: Column): Extent {
  if ('texts' in column) return { range: null, hadMissing: column.texts.includes(null) };
  const known = column.numbers.filter((value) => !Number.isNaN(value)).sort();
  return {
    range: known.length > 0 ? [known[0], known[known.length - 1]] : null,
    hadMissing: known.length < column.numbers.length,
  };
}
