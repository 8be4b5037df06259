import type { Aoi } from './aoi.js';
import { polygonArea, polygonHolds } from './polygon.js';

/** In square pixels. */
export function areaOf({ shape, points = [], width, height }: Aoi): number {
  if (shape === 'polygon') return polygonArea(points);
  return shape === 'ellipse' ? (Math.PI / 4) * width * height : width * height;
}

/** A shape holds the top and left edges of its box, not the bottom and right, so neighbours share no point. */
export function holds(aoi: Aoi, x: number, y: number): boolean {
  if (!(x >= aoi.x && x < aoi.x + aoi.width && y >= aoi.y && y < aoi.y + aoi.height)) return false;
  if (aoi.shape === 'polygon') return polygonHolds(aoi.points ?? [], x, y);
  if (aoi.shape !== 'ellipse') return true;
  return ((2 * (x - aoi.x)) / aoi.width - 1) ** 2 + ((2 * (y - aoi.y)) / aoi.height - 1) ** 2 <= 1;
}
