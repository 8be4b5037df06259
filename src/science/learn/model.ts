import { InputError } from '../input-error.js';
import type { Value } from '../values.js';
import { type Dataset, learnerValue } from './dataset.js';
import { applyPipeline, type Pipeline } from './pipeline.js';
import { fitProcedure, type Procedure } from './procedure.js';
import { randomFor } from './seeds.js';
import { allRows, numberColumn, tableOf, textColumn } from './table.js';

const FORMAT_VERSION = 1;

/** Plain data for JSON. Whatever has an order is a list, since storage may reorder an object's keys. */
export interface StoredModel extends Pipeline {
  formatVersion: number;
  featureNames: string[];
  /** The features that were declared as categories. Absent from older models, which had none. */
  categoryNames?: string[];
  classNames: string[];
  cuts: number[] | null;
}

/** The procedure that was validated, on all the rows. */
export function fitModel(dataset: Dataset, procedure: Procedure): StoredModel {
  const { featureNames, categoryNames = [], classNames, cuts } = dataset;
  const table = tableOf(dataset);
  const pipeline = fitProcedure(table, allRows(table), procedure, randomFor(procedure.seed, 'model'));
  return { formatVersion: FORMAT_VERSION, featureNames, categoryNames, classNames, cuts, ...pipeline };
}

/** Takes values in the order of `featureNames`, and gives probabilities in the order of `classNames`. */
export function predict(model: StoredModel, values: Value[]): number[] {
  const { formatVersion, featureNames, categoryNames = [], encoders } = model;
  if (formatVersion !== FORMAT_VERSION) {
    throw new Error(`This model is stored in format ${formatVersion}, and only format ${FORMAT_VERSION} can be read.`);
  }
  if (values.length !== featureNames.length) {
    throw new InputError('invalid-input', `The model takes ${featureNames.length} values, and got ${values.length}.`);
  }
  const columns = featureNames.map((name, feature) => {
    const value = learnerValue(name, values[feature], categoryNames.includes(name));
    if ('categories' in encoders[feature]) return textColumn(name, [value]);
    if (typeof value !== 'string') return numberColumn(name, [value]);
    const message = `The model needs a number for "${name}", and got text.`;
    throw new InputError('invalid-input', message, [{ field: name, message }]);
  });
  return [...applyPipeline(model, columns, [0])];
}
