import { canonicalName } from '../names.js';
import type { Value, Values } from '../values.js';

/** Each feature set's name, with the short names of those of its features that a learner may be given. */
export type FeatureSets = Record<string, readonly string[]>;

/** What a name is looked up in. */
export interface Row {
  task: string;
  aoi?: string;
  values: Values;
}

/** What questionnaires yield. Like a feature set, each can be named whole. */
export const QUESTIONNAIRE_NAMESPACES = ['score', 'answer'];

/** The namespaces whose names people choose, and which are therefore stored in their canonical spelling. */
export const ATTRIBUTE_NAMESPACES = ['participant', 'recording', 'task', 'label', ...QUESTIONNAIRE_NAMESPACES];

/** The namespace of other analyses' predictions. */
export const PREDICTED = 'predicted';

export const PLACEHOLDER = /\{(?:aoi|task(?:\.([^{}*]+))?)\}/g;

export function namespaceOf(name: string): string {
  return name.split('.', 1)[0];
}

/** The analyses whose predictions these features are, by name. */
export function predictedAnalyses(features: string[]): string[] {
  return features.flatMap((name) => (namespaceOf(name) === PREDICTED ? name.slice(PREDICTED.length + 1) : []));
}

export function isAttribute(name: string): boolean {
  return ATTRIBUTE_NAMESPACES.includes(namespaceOf(name));
}

/** The name with the row's own `{task}`, `{task.X}` and `{aoi}` filled in. Null where it lacks one. */
export function resolveName(name: string, row: Row): string | null {
  return name.includes('{') ? fillIn(name, row, isAttribute(name)) : name;
}

export function valueOf(name: string, row: Row): Value {
  const resolved = resolveName(name, row);
  return resolved === null ? null : storedValue(resolved, row);
}

/** The row's names that fit a pattern, with the wildcards filled in and the placeholders kept. */
export function namesMatching(pattern: string, row: Row): string[] {
  const pieces = pattern.split('*');
  const resolved = pieces.map((piece) => fillIn(piece, row, isAttribute(pattern)));
  if (!resolved.every((piece) => piece !== null)) return [];
  return Object.keys(row.values).flatMap((name) => {
    const gaps = gapsBetween(resolved, name);
    return gaps ? pieces.map((piece, i) => piece + (gaps[i] ?? '')).join('') : [];
  });
}

/** Whether a name fits a pattern, in which `*` stands for any text. */
export function valueNameMatches(pattern: string, name: string): boolean {
  return gapsBetween(pattern.split('*'), name) !== null;
}

/** Every name that this one stands for in some row. */
export function resolvedNames(name: string, rows: Row[]): string[] {
  return name.includes('{') ? [...new Set(rows.flatMap((row) => resolveName(name, row) ?? []))] : [name];
}

/**
 * What lies between the pieces in `text`, where it is those pieces in order with anything between them, else null.
 * Taking each piece at its first place loses no match, so there is no backtracking for a pattern to blow up.
 */
export function gapsBetween(pieces: string[], text: string): string[] | null {
  if (!text.startsWith(pieces[0])) return null;
  const gaps: string[] = [];
  let position = pieces[0].length;
  for (let i = 1; i < pieces.length; i++) {
    const start = i < pieces.length - 1 ? text.indexOf(pieces[i], position) : text.length - pieces[i].length;
    if (start < position || !text.startsWith(pieces[i], start)) return null;
    gaps.push(text.slice(position, start));
    position = start + pieces[i].length;
  }
  return position === text.length ? gaps : null;
}

function fillIn(text: string, row: Row, canonical: boolean): string | null {
  let complete = true;
  const filled = text.replace(PLACEHOLDER, (placeholder, attribute?: string) => {
    const own = placeholder === '{aoi}' ? (row.aoi ?? null) : row.task;
    const value = attribute === undefined ? own : storedValue(`task.${canonicalName(attribute)}`, row);
    if (value === null) complete = false;
    return String(value);
  });
  if (!complete) return null;
  return canonical ? canonicalName(filled) : filled;
}

function storedValue(name: string, { values }: Row): Value {
  const value = values[name];
  return typeof value === 'string' || Number.isFinite(value) ? value : null;
}
