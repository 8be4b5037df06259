import type { Setup } from '../../streams.js';
import type { RowReader } from '../cells/row-reader.js';
import { checkSize } from './shared-columns.js';

export const SETUP_COLUMNS = {
  screen_width: 'pixels',
  screen_height: 'pixels',
  screen_width_mm: 'number',
  screen_height_mm: 'number',
  distance_mm: 'number',
  calibration_error_deg: 'number',
} as const;

/** Null where the row says nothing of it. */
export function readSetup(row: RowReader): Setup | null {
  const size = (name: keyof typeof SETUP_COLUMNS): number | null => checkSize(row, name, row.number(name));
  const values: Record<keyof Setup, number | null> = {
    width: size('screen_width'),
    height: size('screen_height'),
    widthMm: size('screen_width_mm'),
    heightMm: size('screen_height_mm'),
    distanceMm: size('distance_mm'),
    calibrationErrorDeg: row.number('calibration_error_deg'),
  };
  if ((values.calibrationErrorDeg ?? 0) < 0) row.fault('calibration_error_deg', 'An error cannot be below 0.');
  const given = Object.entries(values).filter(([, value]) => value !== null);
  return given.length > 0 ? Object.fromEntries(given) : null;
}
