import { createHash, randomBytes } from 'node:crypto';

export function generateKey(prefix = 'sl'): string {
  return `${prefix}_${randomBytes(32).toString('base64url')}`;
}

/** A key is long and random, so a fast hash is as safe as a slow one. */
export function hashKey(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}
