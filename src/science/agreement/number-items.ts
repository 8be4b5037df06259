import type { Rating } from './types.js';

/**
 * Each rating's item, numbered from 0 as they first come. A Map would do, but one with a million keys outgrows the
 * processor's caches, and takes twice as long for each key as a small one. This table is flat and never grows.
 */
export function numberItems(ratings: readonly Rating[]): Int32Array {
  const hashes = new Int32Array(ratings.length);
  for (let at = 0; at < ratings.length; at++) hashes[at] = hashOf(ratings[at].item);
  // Positions, each of which is replaced by a number in its turn.
  const numbers = firstWithSameHash(hashes);
  const sharingAHash = new Map<string, number>();
  let count = 0;
  for (let at = 0; at < ratings.length; at++) {
    const { item } = ratings[at];
    const first = numbers[at];
    if (first === at) numbers[at] = count++;
    else if (ratings[first].item === item) numbers[at] = numbers[first];
    else sharingAHash.set(item, (numbers[at] = sharingAHash.get(item) ?? count++));
  }
  return numbers;
}

/** Open addressing. A slot holds a position plus 1, so that 0 is empty. */
function firstWithSameHash(hashes: Int32Array): Int32Array {
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * hashes.length + 1)));
  const mask = slots.length - 1;
  const firsts = new Int32Array(hashes.length);
  for (let at = 0; at < hashes.length; at++) {
    let slot = hashes[at] & mask;
    while (slots[slot] !== 0 && hashes[slots[slot] - 1] !== hashes[at]) slot = (slot + 1) & mask;
    slots[slot] ||= at + 1;
    firsts[at] = slots[slot] - 1;
  }
  return firsts;
}

/** FNV-1a, with its high bits folded into the low ones that choose a slot. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}
