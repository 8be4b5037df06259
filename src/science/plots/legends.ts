import { inRows } from './figure.js';
import { shortened, SMALL_FONT_PX, textWidth } from './lettering.js';
import { QUIET_INK } from './scales.js';
import { type Attributes, type Block, element, moved, text } from './svg.js';

const BAR = { y: 18, height: 12 };
const SWATCH_ROW_PX = 20;

export const TICK_LABEL = { 'font-size': SMALL_FONT_PX, fill: QUIET_INK, 'text-anchor': 'middle' };

/** Bands of equal width. A tick's `share` is its place along the bar, from 0 to 1. */
export function colourBar(
  title: string,
  bands: Attributes[],
  ticks: { share: number; label: string }[],
  width: number,
): Block {
  const bandPx = width / bands.length;
  const markup = [
    text(title, 0, 11),
    ...bands.map((paint, i) =>
      element('rect', { x: i * bandPx, width: bandPx, ...BAR, 'shape-rendering': 'crispEdges', ...paint }),
    ),
    ...ticks.flatMap(({ share, label }) => [
      element('rect', { x: share * (width - 1), y: BAR.y + BAR.height, width: 1, height: 4, fill: QUIET_INK }),
      text(label, share * width, 46, { ...TICK_LABEL, 'text-anchor': share === 0 ? 'start' : 'middle' }),
    ]),
  ];
  return { markup: markup.join(''), width: Math.max(width, textWidth(title)), height: 48 };
}

export function swatches(entries: { label: string; colour: string }[], maxWidthPx: number): Block {
  const items = entries.map(({ label, colour }) => {
    const words = shortened(label, 200);
    const markup = element('rect', { y: 1, width: 13, height: 13, rx: 2, fill: colour }) + text(words, 19, 12);
    return { markup, width: 19 + textWidth(words), height: SWATCH_ROW_PX };
  });
  const rows = inRows(items, maxWidthPx, 20);
  return {
    markup: rows.map((row, i) => moved(0, i * SWATCH_ROW_PX, row.markup)).join(''),
    width: Math.max(0, ...rows.map((row) => row.width)),
    height: rows.length * SWATCH_ROW_PX,
  };
}
