import type { Setup } from '../streams.js';

/** The distance between two positions that are given in pixels. NaN where either is lost. */
export type Ruler = (x1: number, y1: number, x2: number, y2: number) => number;

/** A threshold, in the unit of its ruler. */
export interface Limit {
  ruler: Ruler;
  value: number;
}

export const inPixels: Ruler = (x1, y1, x2, y2) => Math.sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1));

export const GEOMETRY = ['width', 'height', 'widthMm', 'heightMm', 'distanceMm'] as const;

/**
 * The visual angle in degrees, for an eye that faces the middle of a flat screen. Null where the geometry is not known.
 * A pair that lies off the screen, as on a long page, is measured at the screen's nearest edge.
 */
export function inDegrees({ width, height, widthMm, heightMm, distanceMm }: Setup): Ruler | null {
  if (!width || !height || !widthMm || !heightMm || !distanceMm) return null;
  // In viewing distances, so that the screen is the plane z = 1.
  const scaleX = widthMm / width / distanceMm / 2;
  const scaleY = heightMm / height / distanceMm / 2;
  return (x1, y1, x2, y2) => {
    const middleX = Math.max(-width, Math.min(width, x1 + x2 - width)) * scaleX;
    const middleY = Math.max(-height, Math.min(height, y1 + y2 - height)) * scaleY;
    const halfX = (x2 - x1) * scaleX;
    const halfY = (y2 - y1) * scaleY;
    // The cross and dot products of the two lines of sight, (middle − half, 1) and (middle + half, 1).
    const halfSquared = halfX * halfX + halfY * halfY;
    const twist = middleX * halfY - middleY * halfX;
    const cross = 2 * Math.sqrt(halfSquared + twist * twist);
    const dot = 1 + middleX * middleX + middleY * middleY - halfSquared;
    return Math.atan2(cross, dot) * (180 / Math.PI);
  };
}
