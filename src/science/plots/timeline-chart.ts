import { groupBy } from '../collections.js';
import { clamp } from '../stats/arithmetic.js';
import { TICK_LABEL } from './legends.js';
import { numeral, shortened, textWidth } from './lettering.js';
import { inkOn, QUIET_INK, roundStep } from './scales.js';
import { type Block, boxOutline, element, text } from './svg.js';
import type { Bar } from './timeline-bars.js';

const LABEL_FONT_PX = 12;
const BAR_FONT_PX = 9;
const MAX_LABEL_PX = 150;
const THIN_ROWS_PER_LABEL = 5;
const AXIS_HEIGHT_PX = 40;
/** Rows shrink from the tallest to the lowest while they try to fit in `total`. */
const ROW_PX = { tallest: 22, lowest: 4, total: 780 };

export interface Row {
  label: string;
  bars: Bar[];
  /** Written at the row's right end. */
  total?: string;
}

export interface ChartStyle {
  width: number;
  colourOf: (aoi: string | null) => string;
  /** Whether a bar with room for it carries its AOI's name. */
  namesBars: boolean;
}

export function rowLabelCaption(rows: number): string | false {
  return rowHeightPx(rows) < LABEL_FONT_PX && `One row in ${THIN_ROWS_PER_LABEL} is named.`;
}

export function rowHeightPx(rows: number): number {
  return clamp(Math.floor(ROW_PX.total / rows), ROW_PX.lowest, ROW_PX.tallest);
}

/** Rows of bars over an axis in seconds, from 0 to `endMs`. */
export function timelineChart(rows: Row[], endMs: number, { width, colourOf, namesBars }: ChartStyle): Block {
  const rowPx = rowHeightPx(rows.length);
  const labels = rows.map(({ label }) => shortened(label, MAX_LABEL_PX, LABEL_FONT_PX));
  const widest = (words: string[]): number => Math.max(0, ...words.map((word) => textWidth(word, LABEL_FONT_PX)));
  const left = Math.ceil(widest(labels)) + 10;
  const right = width - Math.ceil(widest(rows.map(({ total }) => total ?? ''))) - 14;
  const xOf = (timeMs: number): number => left + (timeMs / endMs) * (right - left);
  const bottom = rows.length * rowPx + 2;

  const height = rowPx - Math.ceil(rowPx / 6);
  const boxes = rows.flatMap(({ bars }, i) =>
    bars.map(({ aoi, fromMs, toMs }) => ({
      aoi,
      x: xOf(fromMs),
      y: i * rowPx,
      width: xOf(toMs) - xOf(fromMs),
      height,
    })),
  );
  const bars = [...groupBy(boxes, ({ aoi }) => colourOf(aoi))].map(([fill, alike]) =>
    element('path', { fill, d: alike.map(boxOutline).join('') }),
  );
  const names = (namesBars && height > BAR_FONT_PX ? boxes : []).map(({ aoi, x, y, width }) =>
    aoi !== null && aoi.length < width && textWidth(aoi, BAR_FONT_PX) + 4 <= width
      ? text(aoi, x + width / 2, y + height / 2 + 3.2, { fill: inkOn(colourOf(aoi)) })
      : '',
  );

  const labelEvery = rowPx >= LABEL_FONT_PX ? 1 : THIN_ROWS_PER_LABEL;
  const margins = rows.map(({ total }, i) => {
    const y = i * rowPx + height / 2 + 4.2;
    return (
      (i % labelEvery ? '' : text(labels[i], left - 8, y)) + (total ? text(total, width, y, { fill: QUIET_INK }) : '')
    );
  });
  const rules = rows.map((_, i) => `M${left} ${i * rowPx + height / 2}H${right}`);
  const markup = [
    element('path', { d: rules.join(''), stroke: '#eceef1' }),
    timeAxis(endMs, xOf, bottom),
    element('g', { class: 'bars' }, bars),
    element('g', { 'font-size': BAR_FONT_PX, 'text-anchor': 'middle' }, names),
    element('g', { 'font-size': LABEL_FONT_PX, 'text-anchor': 'end' }, margins),
  ];
  return { markup: markup.join(''), width, height: bottom + AXIS_HEIGHT_PX };
}

function timeAxis(endMs: number, xOf: (timeMs: number) => number, y: number): string {
  const stepMs = roundStep(endMs, (xOf(endMs) - xOf(0)) / 56);
  const ticksMs = Array.from({ length: Math.floor(endMs / stepMs) + 1 }, (_, i) => i * stepMs);
  const upright = (top: number, bottom: number): string =>
    ticksMs.map((timeMs) => `M${Math.round(xOf(timeMs))} ${top}V${bottom}`).join('');
  return [
    element('path', { d: upright(0, y), stroke: '#e3e6ea' }),
    element('path', { d: `M${xOf(0)} ${y}H${Math.round(xOf(endMs))}${upright(y, y + 4)}`, stroke: QUIET_INK }),
    ...ticksMs.map((timeMs) => text(numeral(timeMs / 1000), xOf(timeMs), y + 17, TICK_LABEL)),
    text('Time, s', xOf(endMs / 2), y + 35, { 'text-anchor': 'middle' }),
  ].join('');
}
