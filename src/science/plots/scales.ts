import { clamp } from '../stats/arithmetic.js';

export const INK = '#1c2127';
export const QUIET_INK = '#59626d';
export const RULE = '#c9ced4';
export const PAPER = '#fff';

// Even steps through two perceptually uniform scales (van der Walt and Smith, CC0). Both survive printing in grey.
const INFERNO = '#000004 #180c3c #420a68 #6c186e #932667 #bc3754 #dd513a #f37819 #fca50a #f6d746 #fcffa4'.split(' ');
const VIRIDIS = '#440154 #482576 #414487 #34608d #2a788e #21918c #22a884 #44bf70 #7ad151 #bddf26 #fde725'.split(' ');

/** Paul Tol's "muted" nine, made for colour-blind readers, and then three that are less safe. */
export const DISTINCT_COLOURS =
  '#332288 #cc6677 #117733 #ddcc77 #88ccee #882255 #44aa99 #999933 #aa4499 #ee7733 #6699cc #222222'.split(' ');

/** From yellow at 0 to purple at 1: on a pale page, more ink is more gaze. */
export function heatColour(share: number): string {
  return along(INFERNO, 0.9 - 0.68 * share);
}

/** From purple at 0 to yellow at 1. */
export function orderColour(share: number): string {
  return along(VIRIDIS, 0.04 + 0.94 * share);
}

/** Dark or white, whichever can be read on the colour. */
export function inkOn(colour: string): string {
  const [red, green, blue] = channels(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 125 ? INK : PAPER;
}

/** The smallest of 1, 2 and 5 times a power of ten that reaches `span` in at most `maxSteps`. */
export function roundStep(span: number, maxSteps: number): number {
  const least = span / maxSteps;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** At most `count` of the items, from the first to the last. */
export function evenlySpaced<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / Math.max(1, count - 1))]);
}

function along(stops: string[], share: number): string {
  const position = clamp(share, 0, 1) * (stops.length - 1);
  const [below, above] = [channels(stops[Math.floor(position)]), channels(stops[Math.ceil(position)])];
  const mixed = below.map((value, i) => Math.round(value + (position % 1) * (above[i] - value)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}
