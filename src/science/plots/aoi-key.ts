import type { Aoi } from '../gaze/aoi.js';
import { aoiShape, MAX_OUTLINES } from './aoi-outlines.js';
import { textWidth } from './lettering.js';
import { DISTINCT_COLOURS, evenlySpaced, inkOn, orderColour, PAPER, RULE } from './scales.js';
import type { Scene } from './scene.js';
import { type Block, element, text } from './svg.js';

export const NO_AOI = { label: 'No AOI', colour: '#d5d9de' };

const MAP_FONT_PX = 9;
const ORDERED_COLOURS = 64;

export interface AoiKey {
  /** In the legend's order. */
  colours: Map<string, string>;
  /** Whether there are too many to tell apart, so that colour runs down the page instead. */
  byPosition: boolean;
}

/** An AOI's colour depends on the stimulus and not on who looked, so that it is the same in every picture. */
export function aoiKey(aois: readonly Aoi[], lookedAt: Iterable<string | null>): AoiKey {
  const namesOf = (some: readonly Aoi[]): string[] =>
    [...new Set([...some.map(({ name }) => name), ...lookedAt])].filter((name) => name !== null);
  const names = namesOf(aois);
  if (names.length <= DISTINCT_COLOURS.length) {
    return { colours: new Map(names.map((name, i) => [name, DISTINCT_COLOURS[i]])), byPosition: false };
  }
  const scale = Array.from({ length: ORDERED_COLOURS }, (_, i) => orderColour(i / (ORDERED_COLOURS - 1)));
  const colourAt = (rank: number): string => scale[Math.round((rank * (scale.length - 1)) / (names.length - 1))];
  const downThePage = namesOf(aois.toSorted((a, b) => a.y - b.y || a.x - b.x));
  return { colours: new Map(downThePage.map((name, rank) => [name, colourAt(rank)])), byPosition: true };
}

/** The stimulus in small, with each AOI in its colour. A long page is squeezed to fit. */
export function aoiMap(scene: Scene, { colours }: AoiKey, width: number, maxHeight: number): Block {
  const right = scene.aois.reduce((edge, aoi) => Math.max(edge, aoi.x + aoi.width), scene.width);
  const bottom = scene.aois.reduce((edge, aoi) => Math.max(edge, aoi.y + aoi.height), scene.height);
  const height = Math.min(maxHeight, (bottom * width) / right);
  const [scaleX, scaleY] = [width / right, height / bottom];
  const largestFirst = evenlySpaced(scene.aois, MAX_OUTLINES).toSorted(
    (a, b) => b.width * b.height - a.width * a.height,
  );
  const areas = largestFirst.map((aoi) => {
    const fill = colours.get(aoi.name) ?? NO_AOI.colour;
    const paint = { fill, stroke: PAPER, 'stroke-width': 0.5 };
    const shape = aoiShape(aoi, ({ x, y }) => ({ x: Math.max(0, x) * scaleX, y: Math.max(0, y) * scaleY }), paint);
    const fits = aoi.height * scaleY >= MAP_FONT_PX && textWidth(aoi.name, MAP_FONT_PX) <= aoi.width * scaleX - 2;
    const [x, y] = [(aoi.x + aoi.width / 2) * scaleX, (aoi.y + aoi.height / 2) * scaleY + 3.2];
    return fits ? shape + text(aoi.name, x, y, { fill: inkOn(fill) }) : shape;
  });
  const page = element('rect', { width, height, fill: NO_AOI.colour, stroke: RULE });
  const map = element('g', { 'font-size': MAP_FONT_PX, 'text-anchor': 'middle' }, page, areas);
  return { markup: map, width, height };
}
