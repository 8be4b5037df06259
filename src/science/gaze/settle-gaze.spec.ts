import { describe, expect, it, jest } from '@jest/globals';
import { reasonToExclude } from './exclusion.js';
import { scrolledSamples } from './fold-scrolls.js';
import { mergeEyes } from './merge-eyes.js';
import { placeSamples } from './place-samples.js';
import { blockOf, IN_PIXELS, LOST, repeat, rowsAt, settle, sourceOf, spansOf } from './spec-support.js';

const still = (count, options = {}) => rowsAt(repeat(count, 100), options);
const own = (eye, x, startMs = 0) => ({ eye, x, y: 0, startMs, endMs: startMs + 50, durationMs: 50, stimulus: 'page' });
const scroll = (timeMs, x, y) => ({ type: 'scroll', timeMs, x, y });
const flagged = (flags) => still(flags.length).map((row, i) => ({ ...row, flag: flags[i] }));

describe('where fixations come from', () => {
  const fixations = [own('right', 1)];
  it.each([
    ['the file, before flags', flagged(repeat(10, 1)), {}, fixations, 'file', null],
    ['flags, before detection', flagged(repeat(10, 1)), {}, [], 'flag', null],
    ['I-VT, where no flag is set', flagged(repeat(10, 0)), IN_PIXELS, [], 'ivt', null],
    ['detection, where it is asked for', still(10), { ...IN_PIXELS, fixations: 'idt' }, fixations, 'idt', null],
    ['the file, where there are no samples', null, { fixations: 'ivt' }, fixations, 'file', /has no samples/],
    ['nowhere, where there is no gaze', null, {}, [], 'none', null],
    [
      'nowhere, with no geometry',
      still(10),
      {},
      [],
      'none',
      /screen's widthMm, heightMm and distanceMm.*velocityPxPerS/,
    ],
    ['nowhere, with no limit to merge by', still(10), { velocityPxPerS: 9, mergeGapMs: 9 }, [], 'none', /set mergePx/],
    ['nowhere, with times in seconds', still(10, { intervalMs: 0.004 }), IN_PIXELS, [], 'none', /milliseconds/],
    ['nowhere, with a clock that stands', still(10, { intervalMs: 0 }), IN_PIXELS, [], 'none', /milliseconds/],
  ])('is %s', async (_, rows, settings, fixations, source, problem) => {
    const settled = await settle(rows, settings, { fixations, setup: { width: 800, height: 600 } });
    expect(settled).toMatchObject({ source, problem: problem && expect.stringMatching(problem) });
    expect(settled.fixations).toHaveLength(source === 'none' ? 0 : 1);
    expect(settled.settings?.minDurationMs).toBe({ ivt: 60, idt: 100 }[source]);
  });

  it.each([
    ['right', [own('left', 1), own('right', 3, 90), own('right', 2)], [2, 3]],
    ['left', [own('left', 1), own('right', 2)], [1]],
    ['right', [own('left', 1)], [1]],
    ['right', [own('left', 1), own('cyclopean', 2)], [2]],
  ])('is one eye of the file, with %s asked for', async (eye, fixations, xs) => {
    expect((await settle(null, { eye }, { fixations })).fixations.map(({ x }) => x)).toEqual(xs);
  });

  it('is each run of flags, however short, at the mean of its valid samples', async () => {
    const flags = [1, 1, 1, 0, 1, NaN, 1];
    const rows = rowsAt([10, LOST, 30, 0, 50, 0, LOST]).map((row, i) => ({ ...row, flag: flags[i] }));
    expect((await settle(rows)).fixations).toMatchObject([
      { x: 20, startMs: 0, durationMs: 30 },
      { x: 50, startMs: 40, durationMs: 10 },
    ]);
  });

  it('reads a steady recording once', async () => {
    const source = jest.fn(sourceOf(still(100), { cuts: [30, 60] }));
    await settle(null, IN_PIXELS, { samples: [source] });
    expect(source).toHaveBeenCalledTimes(1);
  });
});

describe("a file's fixations of two eyes", () => {
  const [L, R] = [(ms) => own('left', 1, ms), (ms) => own('right', 2, ms)];
  const used = ({ fixations }) => fixations.map(({ x, startMs }) => `${x === 1 ? 'L' : 'R'}${startMs}`).join(' ');
  /** A letter for each 100 ms: only the Left eye is valid, only the Right, Both or Neither. A space is a pause. */
  const samplesOf = (plan) =>
    Object.entries({ left: 'LB', right: 'RB' }).map(([eye, valid]) => {
      const rows = [...plan].flatMap((letter, i) =>
        letter === ' ' ? [] : rowsAt(repeat(10, valid.includes(letter) ? 5 : LOST), { fromMs: 100 * i }),
      );
      return sourceOf(rows, { eye, cuts: [7] });
    });

  it.each([
    ['a left block and then a right one', 'L R', [L(0), R(200)], 'L0 R200'],
    ['the same with no pause', 'LR', [L(0), R(100)], 'L0 R100'],
    ['a left block between right ones', 'R L R', [R(0), R(400), L(200)], 'R0 L200 R400'],
    ['a left block before a binocular one', 'L B', [L(0), L(200), R(200)], 'L0 R200'],
    ['a blink of the right eye', 'BLB', [L(0), R(0), L(120), L(200), R(200)], 'R0 R200'],
    ['a blink at either end', 'LBL', [L(0), L(100), R(100), L(200)], 'R100'],
    ['two eyes that only the samples show', 'BLB', [R(0), L(120), R(200)], 'R0 R200'],
    ['a right eye that is recorded and does not fixate', 'R BL', [R(0), L(300)], 'R0'],
    ['a long loss of both', `B${'N'.repeat(20)}L`, [L(0), R(0), L(2100)], 'R0'],
    ['blocks with no samples', '', [L(0), L(60), R(200)], 'L0 L60 R200'],
    ['a blink with no samples', '', [L(0), R(0), L(500), R(1000), L(1000)], 'R0 R1000'],
    ['a second with no fixation or sample', '', [L(0), R(0), L(1050)], 'R0'],
    ['more than that', '', [L(0), R(0), L(1051)], 'R0 L1051'],
    ['no times', '', [{ ...L(0), startMs: null, endMs: null }, R(200)], 'R200'],
  ])('are one at a time, given %s', async (_, plan, fixations, expected) => {
    expect(used(await settle(null, {}, { samples: samplesOf(plan), fixations }))).toBe(expected);
  });

  it('all count towards the noise', async () => {
    const shaking = (px, fromMs, eye) => sourceOf(rowsAt([0, px, 0, px, 0], { fromMs }), { eye });
    const samples = [shaking(1, 0, 'left'), shaking(7, 200, 'right')];
    const { quality } = await settle(null, {}, { samples, fixations: [L(0), R(200)] });
    expect(quality).toMatchObject({ fixationCount: 2, rmsPx: Math.sqrt((1 + 49) / 2) });
  });
});

describe('placing', () => {
  it('ends a fixation with its stimulus, and has none where nothing is shown', async () => {
    const shown = [null, 'a', '__proto__', 'a'];
    const settled = await settle(
      shown.flatMap((stimulus, i) => still(10, { stimulus, fromMs: i * 100 })),
      IN_PIXELS,
    );
    expect(settled.fixations.map(({ stimulus, startMs, endMs }) => `${stimulus} ${startMs} ${endMs}`)).toEqual([
      'a 100 200',
      '__proto__ 200 300',
      'a 300 400',
    ]);
    expect(Object.entries(settled.onsetsMs).flat()).toEqual(['a', 100, '__proto__', 200]);
  });

  it('takes a page that moves under a still eye for no saccade', async () => {
    const rows = [...still(10, { originX: 30 }), ...still(10, { fromMs: 100, originY: -900 })];
    const scrolls = [scroll(0, 0, 200), scroll(50, 0, 700)];
    expect((await settle(rows, IN_PIXELS, { scrolls })).fixations).toMatchObject([{ x: 70, y: 200, durationMs: 200 }]);
  });

  it.each([
    [true, [0, 0, 5, 300, 5, 400, 0, 0]],
    [false, [0, 0, 0, 0, 0, 0, 0, 0]],
  ])("moves a file's fixations until the next page view, if they follow scrolling: %s", async (follows, positions) => {
    const { fixations } = await settle(
      null,
      {},
      {
        fixations: [0, 100, 200, 300].map((startMs) => own('right', 0, startMs)),
        scrolls: [scroll(100, 5, 300), scroll(150, null, 400), { type: 'pageview', timeMs: 290 }],
        followsScroll: { samples: !follows, fixations: follows },
      },
    );
    expect(fixations.flatMap(({ x, y }) => [x, y])).toEqual(positions);
  });

  it('folds scrolling into the origins, and leaves positions as measured', async () => {
    const rows = [...still(3, { originY: 80 }), ...still(2, { fromMs: 30, stimulus: 'next' })];
    const scrolls = [scroll(5, 2, 500), { type: 'pageview', timeMs: 40 }];
    const { value } = await scrolledSamples(sourceOf(rows)(), scrolls).next();
    expect(value).toEqual({
      ...blockOf(rows),
      views: [
        { fromIndex: 0, stimulus: 'page', originX: 0, originY: 80 },
        { fromIndex: 1, stimulus: 'page', originX: -2, originY: -420 },
        { fromIndex: 3, stimulus: 'next', originX: -2, originY: -500 },
        { fromIndex: 4, stimulus: 'next', originX: 0, originY: 0 },
      ],
    });
  });

  it('moves each sample by its own origin and scroll', () => {
    const block = blockOf([...rowsAt([100, LOST], { originX: 30 }), ...still(2, { fromMs: 20, originY: 8 })]);
    const { eyes, views } = placeSamples(block, [scroll(30, 1, 200)]);
    expect([...eyes.cyclopean.x, ...eyes.cyclopean.y]).toEqual([70, NaN, 100, 101, 0, NaN, -8, 192]);
    expect(views).toMatchObject(repeat(2, { originX: 0, originY: 0 }));
    expect(block.eyes.cyclopean.x[0]).toBe(100);
  });
});

describe('two eyes', () => {
  it('gives the mean of those that are valid', async () => {
    const left = rowsAt([...repeat(5, 10), ...repeat(5, LOST)]);
    const samples = [sourceOf(left, { eye: 'left' }), sourceOf(rowsAt(repeat(10, 14)), { eye: 'right' })];
    expect(await settle(null, IN_PIXELS, { samples })).toMatchObject({
      fixations: [{ x: 13, durationMs: 100 }],
      quality: { sampleCount: 10, lostShare: 0 },
    });
  });

  it.each([
    [{}, [0, 90, 120, 210]],
    [{ bothEyes: true }, [0, 210]],
  ])('fills in where one of two that disagree drops out, only if both are required: %j', async (settings, spans) => {
    const left = rowsAt([...repeat(10, 0), LOST, ...repeat(10, 0)]);
    const samples = [sourceOf(left, { eye: 'left' }), sourceOf(still(21), { eye: 'right' })];
    expect(spansOf(await settle(null, { ...IN_PIXELS, fillGapsMs: 75, ...settings }, { samples })).flat()).toEqual(
      spans,
    );
  });

  it.each([
    ['at equal times', [0, 2], [0, 2], '0:0,0 2:1,1'],
    ['where one lacks a sample', [0, 4], [0, 2, 4, 6], '0:0,0 2:NaN,1 4:1,2 6:NaN,3'],
    ['whose cameras are out of step', [0, 5, 10], [1, 6, 11], '0:0,0 5:1,1 10:2,2'],
    ['whose stamps repeat', [0, 0, 1, 1], [0, 0, 1, 1], '0:0,0 0:1,1 1:2,2 1:3,3'],
    ['that never overlap', [100], [0], '0:NaN,0 100:0,NaN'],
    ['over a clock that starts again', [500, 0, 2], [500, 502, 0, 2], '500:0,0 502:NaN,1 0:1,2 2:2,3'],
  ])('merges files %s', async (_, leftMs, rightMs, expected) => {
    const source = (eye, times) =>
      sourceOf(
        times.map((timeMs, x) => ({ timeMs, x, y: 0 })),
        { eye, cuts: [1] },
      );
    const merged = [];
    for await (const { timeMs, eyes } of mergeEyes([source('left', leftMs), source('right', rightMs)])) {
      timeMs.forEach((ms, i) => merged.push(`${ms}:${eyes.left.x[i]},${eyes.right.x[i]}`));
    }
    expect(merged.join(' ')).toBe(expected);
  });
});

describe('quality', () => {
  const setup = { width: 200, height: 100, calibrationErrorDeg: 0.4 };

  it('counts loss as measured, and neither in a pause nor between stimuli', async () => {
    const rows = [
      ...rowsAt([0, LOST, LOST, LOST, 200, -1, LOST, LOST]),
      ...rowsAt([LOST, LOST, 5, 199], { fromMs: 5000 }),
      ...rowsAt(repeat(8, LOST), { fromMs: 5040, stimulus: null }),
    ];
    expect((await settle(rows, { ...IN_PIXELS, fillGapsMs: 75 }, { setup })).quality).toMatchObject({
      sampleCount: 20,
      rateHz: 100,
      lostShare: 7 / 12,
      longestGapMs: 30,
      offScreenShare: 2 / 5,
      calibrationErrorDeg: 0.4,
    });
  });

  it('calls nothing off screen that was given on the page', async () => {
    expect((await settle(rowsAt([900]), {}, { setup, samplesOnPage: true })).quality.offScreenShare).toBeNull();
  });

  it.each([60, 300, 2000])('measures %d Hz from whole milliseconds', async (rateHz) => {
    const rows = still(rateHz + 1).map((row, i) => ({ ...row, timeMs: Math.floor((i * 1000) / rateHz) }));
    expect((await settle(rows)).quality.rateHz).toBe(rateHz);
  });

  it.each([
    ['detected', {}, []],
    ['filtered', { medianMs: 40 }, []],
    ["the file's", {}, [own('right', 0), own('right', 0, 110)]],
  ])('measures noise within %s fixations, and not between them', async (_, settings, fixations) => {
    const rows = rowsAt(Array.from({ length: 20 }, (_, i) => (i < 10 ? 0 : 500) + (i % 2) * 3));
    const settled = await settle(rows, { ...IN_PIXELS, ...settings }, { fixations });
    expect(spansOf(settled)).toHaveLength(2);
    expect(settled.quality).toMatchObject({ rmsPx: 3, rmsDeg: null });
  });

  it('gives noise in degrees where it can', async () => {
    const rows = rowsAt([0, 200, 0], { y: 50, flag: 1 });
    const { quality } = await settle(rows, {}, { setup: { ...setup, widthMm: 200, heightMm: 100, distanceMm: 100 } });
    expect(quality.rmsDeg).toBeCloseTo(90, 10);
  });

  it('has only counts and calibration where there are no samples', async () => {
    const { quality } = await settle(null, {}, { setup, fixations: [own('left', 0)] });
    const known = Object.fromEntries(Object.entries(quality).filter(([, value]) => value !== null));
    expect(known).toEqual({ sampleCount: 0, fixationCount: 1, calibrationErrorDeg: 0.4 });
  });

  it.each([
    [{ rateHz: 29.97 }, { minRateHz: 30 }, 'The sampling rate is 29.97 Hz, below the minimum of 30 Hz.'],
    [{ lostShare: 1 / 3 }, { maxLostShare: 0.07 }, 'The share of samples lost is 33.3%, above the maximum of 7%.'],
    [{ longestGapMs: 12_345.6 }, { maxGapMs: 500 }, 'The longest gap is 12346 ms, above the maximum of 500 ms.'],
    [{ offScreenShare: 0.1 }, { maxOffScreenShare: 0 }, expect.stringContaining('off the screen is 10%')],
    [{ calibrationErrorDeg: 1.5 }, { maxCalibrationErrorDeg: 1 }, expect.stringContaining('error is 1.5°')],
    [{ rmsDeg: 2, fixationCount: 0 }, { maxRmsDeg: 1, minFixations: 5 }, expect.stringMatching(/2°.*fixations is 0/)],
    [{ rateHz: 30, lostShare: 0.2 }, { minRateHz: 30, maxLostShare: 0.2 }, null],
    [{ rateHz: null, lostShare: 1 }, { minRateHz: 30 }, null],
  ])('judges %j by %j', (quality, rules, reason) => {
    expect(reasonToExclude(quality, rules)).toEqual(reason);
  });
});
