import type { Setup } from '../../../../streams.js';
import { ABSENT, type Column, type Columns } from '../table/columns.js';
import type { Cursor, TimeUnit } from '../table/cursor.js';

export type Point = Record<'x' | 'y', Column>;

/** Rows are at most 33 ms apart, and at least 833 µs. */
const SMALLEST_STEP_US = 500;

/** Units came into the titles only with later versions. */
export function findPixels(columns: Columns, title: string): Column {
  return columns.find(`${title} [DACS px]`, `${title} [px]`, title, `${title} [MCS px]`);
}

export function findPoint(columns: Columns, title: string): Point {
  return { x: findPixels(columns, `${title} X`), y: findPixels(columns, `${title} Y`) };
}

export function findFractions(columns: Columns, title: string): Point {
  return { x: columns.find(`${title} X [MCS norm]`), y: columns.find(`${title} Y [MCS norm]`) };
}

/** A title without a unit may hide either, and then the steps between the rows tell. */
export function findTime(columns: Columns): [Column, TimeUnit] {
  for (const unit of ['ms', 'us'] as const) {
    const column = columns.find(`Recording timestamp [${unit}]`);
    if (column !== ABSENT) return [column, unit];
  }
  const column = columns.find('Recording timestamp');
  const times = columns.firstCells(column).map((text) => Number(text.replace(',', '.')));
  const steps = times.map((time, index) => time - times[index - 1]).filter((step) => step > 0);
  const long = steps.filter((step) => step >= SMALLEST_STEP_US);
  return [column, long.length > steps.length / 2 ? 'us' : 'ms'];
}

export function findDuration(columns: Columns): [Column, TimeUnit] {
  const inMicroseconds = columns.find(/^(?:gaze|eyemovement)eventdurationus$/);
  if (inMicroseconds !== ABSENT) return [inMicroseconds, 'us'];
  return [columns.find(/^(?:gaze|eyemovement)eventduration(?:ms)?$/), 'ms'];
}

/** The validation's error is preferred, since the calibration's is measured on the points that it was fitted to. */
export function setupReader(columns: Columns, cursor: Cursor): () => Setup {
  const width = findPixels(columns, 'Recording resolution width');
  const height = findPixels(columns, 'Recording resolution height');
  const errors = ['validation', 'calibration'].map((kind) =>
    columns.find(`Average ${kind} accuracy [°]`, `Average ${kind} accuracy (degrees)`),
  );
  return () => {
    const size = { width: cursor.number(width), height: cursor.number(height) };
    const calibrationErrorDeg = errors.map((column) => cursor.number(column)).find((error) => error >= 0);
    return {
      ...(size.width > 0 && size.height > 0 && size),
      ...(calibrationErrorDeg !== undefined && { calibrationErrorDeg }),
    };
  };
}
