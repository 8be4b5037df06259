import { dateOfInstant } from '../science/participants/dates.js';

export const DAY_MS = 24 * 60 * 60 * 1000;

/** As YYYY-MM-DD. Days are those of UTC, so that every process agrees on them. */
export function today(plusDays = 0): string {
  return dateOfInstant(Date.now() + plusDays * DAY_MS);
}
