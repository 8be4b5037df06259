import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { simulateAsc } from '../../../simulation/simulate-asc.js';
import { inspect } from '../../inspect.js';
import { sourceOf } from '../../spec-support.js';
import { AS_P, messageOf, type Options, readFile, timesOf, type Whole } from '../../streams/spec-support.js';
import { scanNumbers } from './number-scanner.js';

/** Spaces between a line's fields stand for tabs, except in a message. */
function asc(...lines: string[]): string {
  const body = lines.map((line) => (line.startsWith('MSG') ? line : line.replaceAll(' ', '\t')));
  return ['** CONVERTED FROM C:\\Users\\kim\\kim.edf', ...body, ''].join('\r\n');
}

const START = 'START 10 LEFT SAMPLES EVENTS';

async function only(content: string | Buffer, options?: Options): Promise<Whole & { warnings: string[] }> {
  const { recordings, warnings } = await readFile(content, { ...AS_P, ...options });
  expect(Object.keys(recordings)).toHaveLength(1);
  return { ...Object.values(recordings)[0], warnings };
}

describe('the samples of an ASC file', () => {
  it.each([
    ['LEFT', '10 1.5 -2.5 900.0 ...', { left: [[1.5, -2.5]] }],
    ['RIGHT', '10 1,5 2,5 900,0 ...', { right: [[1.5, 2.5]] }],
    ['RIGHT VEL RES INPUT', '10 1.5 2.5 900.0 7.0 8.0 35.1 35.2 127.0 ...', { right: [[1.5, 2.5]] }],
    ['LEFT HTARGET', '10 1.5 2.5 900.0 ... 5000.0 4000.0 580.1 .............', { left: [[1.5, 2.5]] }],
    ['LEFT RIGHT', '10 . . 0.0 3.0 4.0 800.0 .C...', { left: [[NaN, NaN]], right: [[3, 4]] }],
    ['LEFT', '10 1.0e8 100000000.0 0.0 ...', { left: [[NaN, NaN]] }],
  ])('of %s read %j', async (layout, line, gaze) => {
    expect((await only(asc(START, `SAMPLES GAZE ${layout} RATE 500.00`, line, 'END 11'))).gaze).toEqual(gaze);
  });

  it.each([[['10', '10', '11', '11']], [['10.0', '10.5', '11.0', '11.5']]])(
    'at 2,000 Hz, stamped %j, are half a millisecond apart',
    async (stamps) => {
      const content = asc(
        START,
        'SAMPLES GAZE LEFT RATE 2000.00',
        ...stamps.map((stamp) => `${stamp} 1.0 2.0 3.0`),
        'END 12',
      );
      expect((await only(content)).timesMs).toEqual([10, 10.5, 11, 11.5]);
    },
  );

  it('are read with no other line, and in UTF-16', async () => {
    const bytes = Buffer.from('\uFEFF10\t1.0\t2.0\t3.0\t4.0\t5.0\t6.0\t.....\n', 'utf16le');
    expect((await only(bytes, { constants: { participant: 'p', task: 'a' } })).gaze).toEqual({
      left: [[1, 2]],
      right: [[4, 5]],
    });
  });

  it('count from the top left, wherever GAZE_COORDS puts it', async () => {
    const content = asc('MSG 1 GAZE_COORDS -400.00 300.00 400.00 -300.00', START, '10 -390.0 280.0 3.0', 'END 11');
    expect(await only(content)).toMatchObject({ gaze: { left: [[10, 20]] }, setup: { width: 800, height: 600 } });
  });

  it('are counted but not imported where they are not on the screen', async () => {
    const content = asc(START, 'SAMPLES HREF LEFT RATE 500.00', '10 1.0 2.0 3.0', 'END 11');
    expect(await messageOf(readFile(content, AS_P))).toMatch(/^Line 3: The samples are HREF/);
    expect(await inspect(sourceOf(content))).toMatchObject({ samples: 1, warnings: [expect.stringContaining('HREF')] });
  });

  it('have the numbers that Number would give', () => {
    const text = fc
      .tuple(fc.double({ min: -1e12, max: 1e12, noNaN: true }), fc.nat(9))
      .map(([value, places]) => value.toFixed(places));
    const property = fc.property(text, (number) => {
      const values = new Float64Array(1);
      scanNumbers(Buffer.from(`  ${number}\n`), 0, values, 1);
      expect(values[0]).toBe(Number(number) + 0);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('an ASC file', () => {
  it("gives each eye's fixations, and warns of one that ends without starting", async () => {
    const { fixations, warnings } = await only(
      asc(
        'START 10 LEFT RIGHT EVENTS',
        'SFIX L 10',
        'EFIX L 10 108 100 1.5 2.5 900',
        'EFIX R 12 108 98 3.5 4.5 900',
        'END 110',
      ),
    );
    expect(fixations).toEqual([
      { eye: 'left', x: 1.5, y: 2.5, startMs: 10, endMs: 108, durationMs: 100, stimulus: '1' },
      { eye: 'right', x: 3.5, y: 4.5, startMs: 12, endMs: 108, durationMs: 98, stimulus: '1' },
    ]);
    expect(warnings).toEqual(['A fixation ends without having started. (line 5)']);
  });

  it.each(['12\t1.0\t2', '12\t1.0\t2.0\t3', 'EFIX L 10 108 100 1.5 2', 'MSG\t1'])(
    'leaves out the cut line %j, and names it',
    async (rest) => {
      const { timesMs, fixations, warnings } = await only(asc(START, '10 1.0 2.0 300.0 ...') + rest);
      expect([timesMs, fixations]).toEqual([[10], []]);
      expect(warnings).toEqual([expect.stringMatching(/is cut off.*line 4/), expect.stringMatching(/no END.*line 2/)]);
    },
  );

  it('has a trial for each TRIALID, or else for each block', async () => {
    const block = (timeMs: number): string[] => [
      `START ${timeMs} LEFT SAMPLES`,
      `${timeMs} 1.0 2.0 3.0`,
      `END ${timeMs}`,
    ];
    const named = asc(
      ...block(1),
      'MSG 2 lab TRIALID 7 SOA: 3',
      ...block(3),
      ...block(4),
      'MSG 5 TRIALID 7',
      ...block(6),
    );
    expect(timesOf(await readFile(named, AS_P))).toEqual({ 'p/7/1': [3, 4], 'p/7/2': [6] });
    expect(timesOf(await readFile(asc(...block(1), ...block(3)), AS_P))).toEqual({ 'p/1/1': [1], 'p/2/1': [3] });
  });

  it("subtracts a message's offset, and gives the screen and the eyes' mean error", async () => {
    const validation = (eye: string, error: number): string =>
      `MSG 2 !CAL VALIDATION HV9 LR ${eye} GOOD ERROR ${error} avg. 2.00 max`;
    const content = asc(
      'MSG 1 DISPLAY_COORDS 0 0 1023 767',
      validation('LEFT', 0.25),
      validation('RIGHT', 0.75),
      START,
      '10 1.0 2.0 3.0',
      'MSG 20 -14 SHOWN',
      'MSG 40 5 HIDDEN',
      'MSG 41 12',
      'END 50',
    );
    expect(await only(content)).toMatchObject({
      setup: { width: 1024, height: 768, calibrationErrorDeg: 0.5 },
      messages: [
        { timeMs: 34, text: 'SHOWN' },
        { timeMs: 35, text: 'HIDDEN' },
        { timeMs: 41, text: '12' },
      ],
    });
  });

  const trial = (...middle: string[]): string =>
    asc(
      'MSG 9 TRIALID t',
      START,
      '10 100.0 200.0 3.0',
      ...middle,
      '400 100.0 200.0 3.0',
      'END 401',
      'MSG 402 !V TRIAL_VAR pic c.png',
      'MSG 403 TRIAL_RESULT 0',
    );

  it.each<[string[], Options, string[], number[]]>([
    [['MSG 20 !V IMGLOAD FILL C:\\Users\\kim\\a 1.png'], {}, ['a 1.png', 'a 1.png'], [100, 200]],
    [['MSG 20 !V IMGLOAD CENTER a.png 100 100 40 60'], {}, ['a.png', 'a.png'], [20, 130]],
    [['MSG 20 !V IMGLOAD FILL a.png', 'MSG 300 !V IMGLOAD TOP_LEFT b.png 30 40'], {}, ['a.png', 'b.png'], [70, 160]],
    [['MSG 20 !V IMGLOAD TOP_LEFT a.png 1 2', 'MSG 21 !V IMGLOAD TOP_LEFT b.png 30 40'], {}, ['t', 't'], [100, 200]],
    [
      ['MSG 20 !V IMGLOAD FILL faces/1.png', 'MSG 300 !V IMGLOAD FILL houses/1.png'],
      {},
      ['faces/1.png', 'houses/1.png'],
      [100, 200],
    ],
    [['MSG 20 show b'], { stimulusMessage: 'show {stimulus}' }, ['t', 'b'], [100, 200]],
    [[], { stimulusMessage: '!V TRIAL_VAR pic {stimulus}' }, ['c.png', 'c.png'], [100, 200]],
  ])('with %j and %j shows %j', async (lines, options, stimuli, last) => {
    const whole = await only(trial(...lines), options);
    expect([whole.stimuli, whole.gaze.left[1]]).toEqual([stimuli, last]);
    expect(JSON.stringify(whole)).not.toContain('kim');
  });

  it.each([250, 2_000])('that is simulated at %i Hz has all its samples and fixations', async (rateHz) => {
    const text = [...simulateAsc({ minutes: 0.25, rateHz, seed: 1 })].join('');
    expect(await inspect(sourceOf(text))).toMatchObject({
      format: 'eyelink-asc',
      holds: 'gaze',
      samples: 15 * rateHz,
      fixations: text.split('\nEFIX').length - 1,
      contents: { participants: 0, trials: ['1'], eyes: ['right'], rateHz },
    });
  });
});
