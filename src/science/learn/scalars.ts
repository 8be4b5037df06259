import type { Value } from '../values.js';

export type Scalar = string | number | boolean;

/** No leading zero, since `01` is a code, and few enough digits to be held exactly. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;

export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

/** Equal for what YAML and a table mean as one value: 1 and `1`, true and a spreadsheet's `TRUE`, but not 1 and `01`. */
export function comparable(value: Scalar): string {
  const text = String(value);
  return /^(true|false)$/i.test(text) ? text.toLowerCase() : text;
}

/** The number that a value is or spells, if any. */
export function asNumber(value: Value): number | null {
  if (typeof value !== 'string') return value;
  return PLAIN_NUMBER.test(value) ? Number(value) : null;
}

/** A few of the values, quoted, for a message. */
export function someOf(values: Iterable<Scalar>): string {
  const distinct = [...new Set(values)];
  const shown = distinct.slice(0, 8).map((value) => JSON.stringify(value));
  return shown.join(', ') + (distinct.length > shown.length ? ` and ${distinct.length - shown.length} more` : '');
}
