import { unescape } from 'node:querystring';

const MIN_SECRET_LENGTH = 3;
const MASK = '…';

/**
 * Hides these texts whatever their case and accents, in web addresses too, unless a longer word or number only contains
 * them. One of fewer than three characters would hide every "1" or "de", and is left.
 */
export function masker(secrets: string[]): (text: string | null) => string | null {
  const patterns = secrets
    .map((secret) => secret.normalize('NFD').replace(/\p{Mark}/gu, ''))
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .sort((a, b) => b.length - a.length)
    .map(patternOf);
  if (patterns.length === 0) return (text) => text;
  const anySecret = new RegExp(patterns.join('|'), 'giu');
  return (text) => {
    if (text === null) return null;
    const plain = unescape(text).normalize('NFD');
    const masked = plain.replace(anySecret, MASK);
    return masked === plain ? text : masked.normalize();
  };
}

/** Each word of a name, and each two run together, as in a user name. */
export function formsOfName(name: string): string[] {
  const words = name.match(/[\p{Letter}\p{Mark}]+/gu) ?? [];
  const pairs = words.flatMap((first) => words.flatMap((second) => (first === second ? [] : first + second)));
  return [...words, ...pairs, words.join('')];
}

function patternOf(secret: string): string {
  const characters = [...secret];
  const [before, after] = [characters[0], characters[characters.length - 1]].map(continuationOf);
  const body = characters.map((character) => `${character.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&')}\\p{Mark}*`).join('');
  return `(?<!${before}\\p{Mark}*)${body}(?!${after}|\\p{Mark})`;
}

/** What would make it part of something longer. A script without letter case may have no spaces, so there nothing does. */
function continuationOf(character: string): string {
  if (/\p{Number}/u.test(character)) return '\\p{Number}';
  return /\p{Cased}/u.test(character) ? '\\p{Cased}' : '[]';
}
