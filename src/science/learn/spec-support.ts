// Simulated data for this folder's specs.
import { createRandom } from '../stats/random.js';
import type { Value } from '../values.js';
import type { Dataset } from './dataset.js';
import type { Procedure } from './procedure.js';
import { crossValidation, type Validation } from './validation.js';

export const DEFAULT_PROCEDURE: Procedure = { learners: ['logistic'], balance: 'weights', permutations: 199, seed: 1 };

export interface SimulatedRow {
  participant: number;
  task?: number;
  values: Value[];
  classIndex: number;
}

export function datasetOf(rows: SimulatedRow[]): Dataset {
  const classCount = Math.max(...rows.map((row) => row.classIndex)) + 1;
  return {
    featureNames: rows[0].values.map((_, feature) => `recording.x${feature}`),
    classNames: Array.from({ length: classCount }, (_, k) => `class ${k}`),
    cuts: null,
    rows: rows.map((row) => ({
      ...row,
      participant: `person-${row.participant}`,
      task: `task-${row.task ?? 0}`,
      attempt: 1,
    })),
    leftOut: { notSelected: 0, noClass: 0, disputed: 0, noFeatures: 0 },
    ruledOut: [],
  };
}

export interface Simulation {
  seed?: number;
  participants?: number;
  rowsEach?: number;
  features?: number;
  /** How far the first feature moves from one class to the next, in SDs between people. */
  signal?: number;
  classOf?: (participant: number, task: number) => number;
}

/** People differ from each other far more than their own rows do, which is what makes a split by rows leak. */
export function simulate(simulation: Simulation = {}): Dataset {
  const { seed = 1, participants = 40, rowsEach = 4, features = 9, signal = 0 } = simulation;
  const classOf = simulation.classOf ?? ((participant) => participant % 2);
  const random = createRandom(seed);
  const rows: SimulatedRow[] = [];
  for (let participant = 0; participant < participants; participant++) {
    const traits = Array.from({ length: features }, () => random.normal());
    for (let task = 0; task < rowsEach; task++) {
      const classIndex = classOf(participant, task);
      const values = traits.map((trait) => trait + 0.3 * random.normal());
      values[0] += signal * classIndex;
      rows.push({ participant, task, values, classIndex });
    }
  }
  return datasetOf(rows);
}

export function runToEnd<Result>(steps: Generator<unknown, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A trip through JSON that, like PostgreSQL's jsonb, does not keep the order of keys. */
export function throughStorage<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).reverse())
      : value,
  ) as Data;
}

export function crossValidate(dataset: Dataset, procedure: Procedure): Validation {
  return runToEnd(crossValidation(dataset, procedure));
}
