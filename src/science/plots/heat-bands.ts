import { contours } from 'd3-contour';
import { type HeatField, peakOfEachRow } from './heat-field.js';
import type { PageView } from './page-view.js';
import { type Attributes, element } from './svg.js';

/** Path data is in whole numbers of these, which are short, and add up without drift. */
const UNITS_PER_PX = 8;

/** One path for each band, from its threshold to the next. Bands do not overlap, so each has its legend's colour. */
export function heatBands(field: HeatField, view: PageView, thresholds: number[], paints: Attributes[]): string {
  const { columns, origin, cellPx } = field;
  const rowPeaks = peakOfEachRow(field);
  const edgeAt = (threshold: number, [first, end]: number[]): string[] => {
    const values = field.values.subarray(first * columns, end * columns) as unknown as number[];
    const toUnits = ([column, row]: number[]): number[] => {
      // The tracer puts a cell's value at its middle.
      const { x, y } = view.toPicture({
        x: origin.x + (column - 0.5) * cellPx,
        y: origin.y + (first + row - 0.5) * cellPx,
      });
      return [2 * Math.round((x * UNITS_PER_PX) / 2), 2 * Math.round((y * UNITS_PER_PX) / 2)];
    };
    const { coordinates } = contours()
      .size([columns, end - first])
      .contour(values, threshold);
    return coordinates.flat().map((ring) => smoothLoop(ring.map(toUnits)));
  };
  const edges = thresholds.map((threshold) =>
    stripsReaching(threshold, rowPeaks)
      .flatMap((strip) => edgeAt(threshold, strip))
      .join(''),
  );
  const bands = edges.map((edge, i) => edge && element('path', { ...paints[i], d: edge + (edges[i + 1] ?? '') }));
  return element('g', { transform: `scale(${1 / UNITS_PER_PX})`, 'fill-rule': 'evenodd' }, bands);
}

/** Runs of rows that reach the threshold, with one more on each side. The rest need not be traced. */
function stripsReaching(threshold: number, rowPeaks: number[]): number[][] {
  const strips: number[][] = [];
  rowPeaks.forEach((peak, row) => {
    if (peak < threshold) return;
    if (!(rowPeaks[row - 1] >= threshold)) strips.push([Math.max(0, row - 1)]);
    strips[strips.length - 1][1] = Math.min(rowPeaks.length, row + 2);
  });
  return strips;
}

/**
 * A curve through the middle of each side of a closed ring, with the corners as control points. Each is the mirror
 * image of the one before, which is what `t` assumes, so only the first is written.
 */
function smoothLoop(ring: number[][]): string {
  const middles = ring.slice(1).map(([x, y], i) => [(x + ring[i][0]) / 2, (y + ring[i][1]) / 2]);
  const start = middles[middles.length - 1];
  const step = (from: number[], to: number[]): string => `${to[0] - from[0]} ${to[1] - from[1]}`;
  const rest = middles.slice(1).map((middle, i) => step(middles[i], middle));
  return `M${start.join(' ')}q${step(start, ring[0])} ${step(start, middles[0])}t${rest.join(' ')}z`.replaceAll(
    ' -',
    '-',
  );
}
