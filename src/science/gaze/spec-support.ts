import { settleGaze } from './settle-gaze.js';
import { DEFAULT_GAZE_SETTINGS } from './settings.js';

export const LOST = NaN;
/** At 1 px a millisecond the eye is too fast. */
export const IN_PIXELS = { velocityPxPerS: 1000, dispersionPx: 10, mergePx: 5 };

export const repeat = (count, value) => Array(count).fill(value);

/** Samples at the given x positions, as rows that a test may change. */
export const rowsAt = (xs, { intervalMs = 10, fromMs = 0, ...rest } = {}) =>
  xs.map((x, i) => ({ timeMs: fromMs + i * intervalMs, x, y: Number.isNaN(x) ? NaN : 0, ...rest }));

export function blockOf(rows, eye = 'cyclopean') {
  const column = (name) => Float64Array.from(rows, (row) => row[name] ?? NaN);
  const views = rows
    .map(({ stimulus = 'page', originX = 0, originY = 0 }, fromIndex) => ({ fromIndex, stimulus, originX, originY }))
    .filter((view, i, all) => ['stimulus', 'originX', 'originY'].some((key) => view[key] !== all[i - 1]?.[key]));
  const flags = rows.some((row) => 'flag' in row) && { inFixation: column('flag') };
  return { timeMs: column('timeMs'), eyes: { [eye]: { x: column('x'), y: column('y') } }, views, ...flags };
}

export function sourceOf(rows, { eye = 'cyclopean', cuts = [] } = {}) {
  const edges = [0, ...cuts.toSorted((a, b) => a - b), Infinity];
  return async function* () {
    for (let i = 1; i < edges.length; i++) yield blockOf(rows.slice(edges[i - 1], edges[i]), eye);
  };
}

export const settle = (rows, settings = {}, input = {}) =>
  settleGaze({
    samples: rows ? [sourceOf(rows)] : [],
    fixations: [],
    settings: { ...DEFAULT_GAZE_SETTINGS, ...settings },
    setup: {},
    scrolls: [],
    followsScroll: { samples: true, fixations: true },
    ...input,
  });

export const spansOf = ({ fixations }) => fixations.map(({ startMs, endMs }) => [startMs, endMs]);
