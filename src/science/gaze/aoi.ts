export const AOI_SHAPES = ['rectangle', 'ellipse', 'polygon'] as const;
export type AoiShape = (typeof AOI_SHAPES)[number];

/** `x`, `y`, `width` and `height` are its bounding box, whatever its shape. */
export interface Aoi {
  name: string;
  /** By default a rectangle. */
  shape?: AoiShape;
  /** A polygon's corners, as x, y, x, y and so on. */
  points?: number[];
  /** When it is visible, counted from when its stimulus came on. By default always. */
  startMs?: number | null;
  endMs?: number | null;
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * Finds the AOI at a point. A box holds its top and left edges, not its bottom and right.
 * Where boxes overlap the smallest wins, and then the first defined.
 */
export function aoiFinder(aois: readonly Aoi[]): (x: number, y: number) => Aoi | undefined {
  const smallestFirst = aois.toSorted((a, b) => a.width * a.height - b.width * b.height);
  return (x, y) =>
    smallestFirst.find((aoi) => x >= aoi.x && x < aoi.x + aoi.width && y >= aoi.y && y < aoi.y + aoi.height);
}
