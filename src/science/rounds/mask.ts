const MIN_SECRET_LENGTH = 3;
const MASK = '…';

/**
 * Hides these texts wherever they stand as words of their own, whatever their case. One of fewer than three characters
 * would hide every "1" or "de", and is left.
 */
export function masker(secrets: string[]): (text: string | null) => string | null {
  const patterns = secrets
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .flatMap((secret) => [secret, encodeURIComponent(secret), secret.normalize('NFD').replace(/\p{Mark}/gu, '')])
    .sort((a, b) => b.length - a.length)
    .map((secret) => secret.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  if (patterns.length === 0) return (text) => text;
  // In an address, a space before a word is %20.
  const anySecret = new RegExp(`(?<=^|[^\\p{L}\\p{N}]|%[\\da-f]{2})(?:${patterns.join('|')})(?![\\p{L}\\p{N}])`, 'giu');
  return (text) => text?.replace(anySecret, MASK) ?? null;
}
