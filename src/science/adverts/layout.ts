import { areaOf } from '../gaze/shapes.js';
import type { Language } from '../search/browsing.js';
import { jaccardDistance } from '../search/words.js';
import type { Values } from '../values.js';
import type { Area } from './area.js';
import type { Placement } from './placement.js';

/** The `layout` set. */
export function layoutValues(
  area: Area,
  placement: Placement | null,
  queryWords?: string[],
  language?: Language,
): Values {
  const { kind = 'region', rank = null, x, y, width, height, text } = area;
  const distance = text && queryWords && language ? jaccardDistance(language.wordsOf(text), queryWords) : null;
  const queryOverlap = distance === null ? null : 1 - distance;
  return { kind, rank, x, y, width, height, areaPx: areaOf(area), placement, queryOverlap };
}
