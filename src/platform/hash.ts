import { createHash } from 'node:crypto';
import stableStringify from 'safe-stable-stringify';

/** The same for equal data, whatever the order of its keys. */
export function digestOf(...data: unknown[]): string {
  return createHash('sha256').update(stableStringify(data)).digest('hex');
}
