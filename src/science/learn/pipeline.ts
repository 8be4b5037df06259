import type { Random } from '../stats/random.js';
import type { AnalysisDefinition } from './definition.js';
import { encode, encodedNames, type Encoder, fitEncoders } from './encoding.js';
import { classTotals } from './learners/class-totals.js';
import { learnerNamed } from './learners/registry.js';
import { defaultsOf } from './settings.js';
import { type Column, pick, type Table } from './table.js';

type Balance = AnalysisDefinition['balance'];

/** All that is learned from a set of training rows, as plain data. */
export interface Pipeline {
  encoders: Encoder[];
  classCount: number;
  /** The classes that the training rows had. The learner knows them by their positions here. */
  seenClasses: number[];
  learner: string;
  state: unknown;
}

/** Imputes, scales, encodes, weighs and fits one learner, looking at `rows` and at nothing else. */
export function fitPipeline(table: Table, rows: number[], wanted: string, balance: Balance, random: Random): Pipeline {
  const encoders = fitEncoders(table, rows);
  const inputs = encode(encoders, table.columns, rows);
  const classes = pick(table.classOfRow, rows);
  const seenClasses = classTotals(classes, table.classCount).flatMap((count, k) => (count > 0 ? k : []));
  const classOfRow = classes.map((k) => seenClasses.indexOf(k));
  // With one class or no column there is nothing to learn, so no other learner need handle either.
  const learner = seenClasses.length > 1 && inputs.columnCount > 0 ? wanted : 'majority';
  const state = learnerNamed(learner).fit(
    {
      inputs,
      featureNames: encodedNames(encoders, table.columns),
      classCount: seenClasses.length,
      classOfRow,
      weights: rowWeights(classOfRow, seenClasses.length, balance),
      participantOfRow: pick(table.participantOfRow, rows),
      // Each row is a recording of its own.
      recordingOfRow: new Int32Array(rows),
    },
    random,
    defaultsOf(learnerNamed(learner).settings),
  );
  return { encoders, classCount: table.classCount, seenClasses, learner, state };
}

/** Each row's probability of each class, row after row. A class that training never saw has 0. */
export function applyPipeline(pipeline: Pipeline, columns: Column[], rows: number[]): Float64Array {
  const { encoders, classCount, seenClasses, learner, state } = pipeline;
  const ofSeen = learnerNamed(learner).predict(state, encode(encoders, columns, rows));
  const probabilities = new Float64Array(rows.length * classCount);
  for (let i = 0, from = 0; i < rows.length; i++) {
    for (const k of seenClasses) probabilities[i * classCount + k] = ofSeen[from++];
  }
  return probabilities;
}

/** Weights that average 1. When balanced, every class that has rows weighs the same in all. */
export function rowWeights(classOfRow: Int32Array, classCount: number, balance: Balance): Float64Array {
  const weights = new Float64Array(classOfRow.length);
  if (balance === 'none') return weights.fill(1);
  const rowsOfClass = classTotals(classOfRow, classCount);
  const weightPerClass = classOfRow.length / rowsOfClass.filter((count) => count > 0).length;
  for (let row = 0; row < weights.length; row++) weights[row] = weightPerClass / rowsOfClass[classOfRow[row]];
  return weights;
}
