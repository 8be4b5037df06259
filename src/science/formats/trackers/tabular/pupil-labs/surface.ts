import type { Cursor } from '../table/cursor.js';

/** In widths or heights of the surface. */
const MAX_BEYOND_EDGE = 1;

/**
 * Gaze is projected onto the surface's plane, and so runs off to infinity as the wearer turns away. A point near the
 * surface is a position like any other off the screen, and a far one is none. This counts those in a warning.
 */
export function isFarOff(cursor: Cursor, xFraction: number, yFraction: number): boolean {
  const isFar = Math.max(-xFraction, xFraction - 1, -yFraction, yFraction - 1) > MAX_BEYOND_EDGE;
  if (isFar) cursor.warn("A position is off the surface by more than the surface's own size, and was taken as lost.");
  return isFar;
}
