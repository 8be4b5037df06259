import { describe, expect, it } from '@jest/globals';
import { inDegrees } from './ruler.js';
import { IN_PIXELS, LOST, repeat, rowsAt, settle, spansOf } from './spec-support.js';

const still = (count, x = 0) => repeat(count, x);
const jump = (count) => [...still(count), ...still(count, 500)];
const blink = (count, after = 0) => rowsAt([...still(10), ...repeat(count, LOST), ...still(10, after)]);
const ramp = (step, count = 20) => rowsAt(Array.from({ length: count }, (_, i) => i * step));
const wholeMs = (rows) => rows.map((row) => ({ ...row, timeMs: Math.floor(row.timeMs) }));
const detect = async (rows, settings) => spansOf(await settle(rows, { ...IN_PIXELS, ...settings })).flat();

describe('I-VT', () => {
  it.each([
    ['leaves out the samples whose window holds a jump', rowsAt(jump(10)), [0, 90, 110, 200]],
    ['reaches 10 ms each way at 500 Hz', rowsAt(jump(50), { intervalMs: 2 }), [0, 90, 110, 200]],
    ['takes the inner sample on a tie, at 250 Hz', rowsAt(jump(25), { intervalMs: 4 }), [0, 92, 108, 200]],
    ['uses the neighbours at 25 Hz', rowsAt(jump(5), { intervalMs: 40 }), [0, 160, 240, 400]],
    ['takes 2,000 Hz in whole milliseconds', wholeMs(rowsAt(jump(200), { intervalMs: 0.5 })), [0, 89.5, 110, 199.5]],
    ['keeps a run of exactly 60 ms', rowsAt(still(6)), [0, 60]],
    ['drops a shorter one', rowsAt(still(5)), []],
    ['keeps a drift just under the threshold', ramp(9.9), [0, 200]],
    ['drops one at the threshold', ramp(10), []],
    ['leaves out a lost sample, and those whose window ends on it', blink(1), [0, 90, 120, 210]],
    ['does not bridge a pause', [...rowsAt(still(10)), ...rowsAt(still(10), { fromMs: 900 })], [0, 100, 900, 1000]],
    ['bridges a dropped sample', rowsAt(still(20)).toSpliced(10, 1), [0, 200]],
    [
      'starts again where the clock steps back',
      [...rowsAt(still(10), { fromMs: 50 }), ...rowsAt(still(8))],
      [0, 80, 50, 150],
    ],
  ])('%s', async (_, rows, spans) => {
    expect(await detect(rows)).toEqual(spans);
  });

  it.each([
    ['fills a gap at the limit', blink(3), { fillGapsMs: 30 }, [0, 230]],
    ['fills no part of a longer one', blink(4), { fillGapsMs: 30 }, [0, 90, 150, 240]],
    ['fills in a straight line, which may be too fast', blink(3, 80), { fillGapsMs: 30 }, [0, 90, 140, 230]],
    ['fills no gap that has one end', rowsAt([LOST, ...still(10), LOST]), { fillGapsMs: 30 }, [20, 100]],
    ['merges at both limits', blink(1, 5), { mergeGapMs: 30 }, [0, 210]],
    ['does not merge over a longer time', blink(2, 5), { mergeGapMs: 30 }, [0, 90, 130, 220]],
    ['does not merge over a longer distance', blink(1, 6), { mergeGapMs: 30 }, [0, 90, 120, 210]],
    ['merges before it drops short runs', rowsAt([...still(4), LOST, ...still(4)]), { mergeGapMs: 30 }, [0, 90]],
    ['sees a spike as movement', rowsAt([...still(10), 99, ...still(10)]), {}, [0, 90, 120, 210]],
    ['filters out a spike', rowsAt([...still(10), 99, ...still(10)]), { medianMs: 20 }, [0, 210]],
    ['keeps the edges of a jump when filtering', rowsAt(jump(10)), { medianMs: 40 }, [0, 90, 110, 200]],
    ['keeps a lost sample lost when filtering', blink(1), { medianMs: 40 }, [0, 90, 120, 210]],
    ['waits for the eye to settle after a saccade', rowsAt(jump(10)), { settleMs: 20 }, [0, 90, 130, 200]],
  ])('%s', async (_, rows, settings, spans) => {
    expect(await detect(rows, settings)).toEqual(spans);
  });

  it('merges across neither a pause nor a change of stimulus', async () => {
    const rows = [
      ...rowsAt(still(10)),
      ...rowsAt(still(10), { fromMs: 200 }),
      ...rowsAt(still(1), { fromMs: 300, stimulus: null }),
      ...rowsAt(still(10), { fromMs: 310 }),
    ];
    expect(await detect(rows, { mergeGapMs: 500 })).toEqual([0, 100, 200, 300, 310, 410]);
  });
});

describe('I-DT', () => {
  const last = (x, y) => [...rowsAt(still(10)), { timeMs: 100, x, y }];
  it.each([
    ['starts the next fixation with the sample that breaks the limit', rowsAt(jump(10)), [0, 100, 100, 200]],
    ['needs 100 ms', rowsAt(still(9)), []],
    ['holds ranges that add up to the limit', last(6, 4), [0, 110]],
    ['adds the x range to the y range', last(6, 5), [0, 100]],
    ['slides past a start that does not fit', rowsAt([-8, 0, ...still(9, 8)]), [10, 110]],
    ['cuts a slow drift into pieces', ramp(1, 22), [0, 110, 110, 220]],
    ['ends at a lost sample', blink(1), [0, 100, 110, 210]],
  ])('%s', async (_, rows, spans) => {
    expect(await detect(rows, { fixations: 'idt' })).toEqual(spans);
  });
});

describe('degrees', () => {
  // A pixel is 1 mm wide and 2 mm high.
  const setup = { width: 1000, height: 500, widthMm: 1000, heightMm: 1000, distanceMm: 500 };
  it.each([
    ['from the middle to the side', [500, 250, 1000, 250], 45],
    ['from top to bottom', [500, 0, 500, 500], 90],
    ['from the side to the top', [1000, 250, 500, 0], 60],
    ['far down a page as at the bottom of the screen', [500, 5000, 500, 5500], (Math.atan(2) * 180) / Math.PI],
  ])('measures %s', (_, positions, degrees) => {
    expect(inDegrees(setup)(...positions)).toBeCloseTo(degrees, 10);
  });

  // Near the middle a degree is 500 × tan 1° = 8.73 px, so 30° a second is 2.62 px in 10 ms.
  it.each([
    ['ivt', 2.55, 1],
    ['ivt', 2.7, 0],
    ['idt', 8.6 / 9, 1],
    ['idt', 8.9 / 9, 0],
  ])('holds %s at %d px a sample to its default threshold', async (fixations, step, count) => {
    const rows = ramp(step, 10).map((row) => ({ ...row, x: 490 + row.x, y: 250 }));
    expect((await settle(rows, { fixations }, { setup })).fixations).toHaveLength(count);
  });
});
