import type { Value } from '../values.js';
import type { Dataset } from './dataset.js';

/** One feature in every row. A missing number is NaN. */
export type Column = { name: string; numbers: Float64Array } | { name: string; texts: (string | null)[] };

/** Each row's class and participant. Participants are numbers from 0, with no codes. */
export interface Labelled {
  classCount: number;
  classOfRow: Int32Array;
  participantOfRow: Int32Array;
}

/** A dataset by column, made once for all the fits of a run. */
export interface Table extends Labelled {
  columns: Column[];
}

/** A feature that is a declared category, or is text in any row, is a category in all of them. */
export function tableOf({ featureNames, categoryNames, classNames, rows }: Dataset): Table {
  const participants = new Map<string, number>();
  for (const { participant } of rows)
    if (!participants.has(participant)) participants.set(participant, participants.size);
  return {
    columns: featureNames.map((name, feature) => {
      const values = rows.map((row) => row.values[feature]);
      const isCategory = categoryNames.includes(name) || values.some((value) => typeof value === 'string');
      return isCategory ? textColumn(name, values) : numberColumn(name, values);
    }),
    classCount: classNames.length,
    classOfRow: Int32Array.from(rows, (row) => row.classIndex),
    participantOfRow: Int32Array.from(rows, (row) => participants.get(row.participant)!),
  };
}

export function numberColumn(name: string, values: Value[]): Column {
  return { name, numbers: Float64Array.from(values, (value) => (typeof value === 'number' ? value : NaN)) };
}

export function textColumn(name: string, values: Value[]): Column {
  return { name, texts: values.map((value) => (value === null ? null : String(value))) };
}

export function withFeatures(table: Table, features: number[]): Table {
  return { ...table, columns: features.map((feature) => table.columns[feature]) };
}

export function allRows(table: Labelled): number[] {
  return [...table.classOfRow.keys()];
}

/** The values of a per-row array at some of the rows. */
export function pick(values: Int32Array, rows: number[]): Int32Array {
  const picked = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i]];
  return picked;
}

/** Each participant's positions in `participantOfRow`, in order of first appearance. */
export function rowsByParticipant(participantOfRow: Int32Array): number[][] {
  const groups = new Map<number, number[]>();
  participantOfRow.forEach((participant, row) => {
    const rows = groups.get(participant);
    if (rows) rows.push(row);
    else groups.set(participant, [row]);
  });
  return [...groups.values()];
}
