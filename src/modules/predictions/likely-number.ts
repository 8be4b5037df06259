const MAX_MAGNITUDE = 1e15;

export const UNLIKELY_NUMBER = 'must be a number of a likely size.';

export function isLikelyNumber(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE;
}
