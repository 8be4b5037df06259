import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { IN_PIXELS, settle, sourceOf, spansOf } from './spec-support.js';

const RUNS = { seed: 1, numRuns: 150 };
const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 25 }, { arbitrary: rare, weight: 1 });
const move = mostly(fc.integer({ min: -2, max: 2 }), fc.constantFrom(-60, 15, 80));
const cuts = fc.array(fc.nat(150), { maxLength: 12 });

function walks(stepMs, event = fc.constant('')) {
  const step = fc.record({ stepMs, dx: move, dy: move, lost: mostly(fc.constant(false), fc.constant(true)), event });
  return fc.array(step, { minLength: 2, maxLength: 150, size: 'max' }).map((steps) => {
    let row = { timeMs: 0, x: 0, y: 0 };
    return steps.map(({ stepMs, dx, dy, lost, event }) => {
      row = { ...row, ...event, timeMs: row.timeMs + stepMs, x: row.x + dx, y: row.y + dy };
      return lost ? { ...row, x: NaN, y: NaN } : row;
    });
  });
}

const uneven = walks(fc.integer({ min: 1, max: 4 }).chain((ms) => fc.constantFrom(ms, 3 * ms, 8 * ms)));
const troubled = walks(
  mostly(fc.integer({ min: 0, max: 12 }), fc.constantFrom(-40, 400)),
  mostly(fc.constant({}), fc.constantFrom({ stimulus: null }, { stimulus: 'b' }, { originY: -50 }, { flag: 1 })),
);

function medianIntervalMs(rows) {
  const steps = rows.slice(1).map((row, i) => row.timeMs - rows[i].timeMs);
  return steps.sort((a, b) => a - b)[(steps.length - 1) >> 1];
}

it('gives the same however the samples are cut into blocks', async () => {
  const settings = fc.record({
    fixations: fc.constantFrom('file', 'ivt', 'idt'),
    minDurationMs: fc.constant(20),
    ...Object.fromEntries(['fillGapsMs', 'mergeGapMs', 'medianMs'].map((name) => [name, fc.constantFrom(0, 40)])),
  });
  const eyes = fc.array(fc.record({ rows: troubled, cuts }), { minLength: 1, maxLength: 2 });
  const property = fc.asyncProperty(eyes, settings, async (eyes, settings) => {
    const [whole, cut] = await Promise.all(
      [false, true].map((isCut) => {
        const samples = eyes.map(({ rows, cuts }, i) =>
          sourceOf(rows, { eye: ['left', 'right'][i], cuts: isCut ? cuts : [] }),
        );
        return settle(null, { ...IN_PIXELS, ...settings }, { samples, setup: { width: 50, height: 50 } });
      }),
    );
    expect(cut).toEqual(whole);
  });
  await fc.assert(property, RUNS);
});

it('agrees with I-VT done by the definition, on an uneven clock', async () => {
  const property = fc.asyncProperty(uneven, async (rows) => {
    const nearest = (outwards, row, timeMs) =>
      outwards.toSorted((a, b) => Math.abs(a.timeMs - timeMs) - Math.abs(b.timeMs - timeMs))[0] ?? row;
    const slow = rows.map((row, i) => {
      const from = nearest(rows.slice(0, i).reverse(), row, row.timeMs - 10);
      const to = nearest(rows.slice(i + 1), row, row.timeMs + 10);
      return !Number.isNaN(row.x) && (to.x - from.x) ** 2 + (to.y - from.y) ** 2 < (to.timeMs - from.timeMs) ** 2;
    });
    const spans = [...slow.map(Number).join('').matchAll(/1+/g)]
      .map((run) => [rows[run.index].timeMs, rows[run.index + run[0].length - 1].timeMs + medianIntervalMs(rows)])
      .filter(([startMs, endMs]) => endMs - startMs >= 60);
    expect(spansOf(await settle(rows, IN_PIXELS))).toEqual(spans);
  });
  await fc.assert(property, RUNS);
});

it('agrees with I-DT done as published, on an uneven clock', async () => {
  const range = (values) => Math.max(...values) - Math.min(...values);
  const fits = (rows) => range(rows.map(({ x }) => x)) + range(rows.map(({ y }) => y)) <= IN_PIXELS.dispersionPx;
  const property = fc.asyncProperty(uneven, async (rows) => {
    const spans = [];
    for (let start = 0; start < rows.length; start++) {
      let end = start;
      while (end < rows.length && fits(rows.slice(start, end + 1))) end++;
      const endMs = end > start ? rows[end - 1].timeMs + medianIntervalMs(rows) : -Infinity;
      if (endMs - rows[start].timeMs < 100) continue;
      spans.push([rows[start].timeMs, endMs]);
      start = end - 1;
    }
    expect(spansOf(await settle(rows, { ...IN_PIXELS, fixations: 'idt' }))).toEqual(spans);
  });
  await fc.assert(property, RUNS);
});
