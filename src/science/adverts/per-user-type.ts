import { groupBy } from '../collections.js';
import type { Visit } from './page-visit.js';

/** Describes everyone, under a `userType` of null, and then each type. */
export function perUserType<Description>(
  visits: readonly Visit[],
  describe: (own: readonly Visit[]) => Description,
): ({ userType: number | null } & Description)[] {
  const typed = visits.filter(({ userType }) => userType !== null);
  const types = [...groupBy(typed, ({ userType }) => userType!)].sort(([a], [b]) => a - b);
  return [[null, visits] as const, ...types].map(([userType, own]) => ({ userType, ...describe(own) }));
}
