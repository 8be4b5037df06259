import type { Aoi } from '../gaze/aoi.js';
import type { AoiKind } from '../streams.js';

/** An AOI with what a result page says of it. A grid's cell has none of this. */
export interface Area extends Aoi {
  kind?: AoiKind;
  rank?: number | null;
  text?: string | null;
}
