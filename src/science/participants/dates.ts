/** Whether the text is YYYY-MM-DD, and the calendar has that day. It has no year 0. */
export function isIsoDate(text: string): boolean {
  if (!/^(?!0000)\d{4}-\d\d-\d\d$/.test(text)) return false;
  // Date turns 30 February into March.
  return new Date(`${text}T00:00:00Z`).getUTCDate() === Number(text.slice(8));
}

/** Completed years, from two ISO dates. Someone born on 29 February has a birthday on 1 March in other years. */
export function ageInYears(dateOfBirth: string, on: string): number {
  const isBeforeBirthday = on.slice(5, 10) < dateOfBirth.slice(5, 10);
  return Number(on.slice(0, 4)) - Number(dateOfBirth.slice(0, 4)) - Number(isBeforeBirthday);
}

/** The date in UTC, so that it is the same on every machine. */
export function dateOfInstant(epochMs: number): string {
  return new Date(epochMs).toISOString().split('T')[0];
}
