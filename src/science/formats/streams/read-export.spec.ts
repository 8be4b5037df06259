import { describe, expect, it } from '@jest/globals';
import { MAX_SAMPLES_PER_BLOCK } from '../../streams.js';
import type { Tape } from '../trackers/tracker-format.js';
import { AS_P, messageOf, type Options, readTape, timesOf } from './spec-support.js';

const AS_ONE_TASK = { constants: { participant: 'p', task: 'all' } };

function look(tape: Tape, ...timesMs: number[]): void {
  for (const timeMs of timesMs) {
    tape.line++;
    tape.sample(timeMs);
    tape.gaze('left', 100, 200, NaN);
  }
}

function fixate(tape: Tape, startMs: number, endMs: number, eye: 'left' | 'right' = 'left'): void {
  tape.fixation(eye, { x: 100, y: 200, startMs, endMs, durationMs: null });
}

/** Trials a, b and a again, with a marker before them and another in b. */
function threeTrials(tape: Tape): void {
  tape.message(5, 'SYNC');
  tape.trial('a');
  look(tape, 10, 20);
  tape.trial('b');
  look(tape, 30);
  tape.message(35, 'SYNC 2');
  look(tape, 40);
  tape.trial(null);
  look(tape, 45);
  tape.trial('a');
  look(tape, 50);
}

describe("an export's participant", () => {
  const twoPeople = (tape: Tape): void => {
    for (const [index, code] of ['01', '02', '01', '02'].entries()) {
      tape.participant(code);
      tape.trial('a');
      look(tape, index);
    }
  };

  it("is the data's own, also where people are interleaved", async () => {
    expect(timesOf(await readTape(twoPeople))).toEqual({ '01/a/1': [0, 2], '02/a/1': [1, 3] });
  });

  it('cannot be a constant where the data has several', async () => {
    expect(await messageOf(readTape(twoPeople, AS_P))).toMatch(/^Line 2: A second participant/);
  });

  it('must be given where the data has none', async () => {
    expect(await messageOf(readTape(threeTrials))).toContain('constants: { participant');
  });
});

describe("an export's recordings", () => {
  it('are its trials, and a trial met again is the next attempt', async () => {
    const result = await readTape(threeTrials, AS_P);
    expect(timesOf(result)).toEqual({ 'p/a/1': [10, 20], 'p/b/1': [30, 40], 'p/a/2': [50] });
    expect(result.warnings).toEqual(['A row is outside every trial, and was left out. (line 5)']);
  });

  it.each([false, true])('stay whole in a file that is grouped by eye (restarting: %s)', async (restartsClock) => {
    const { recordings } = await readTape((tape) => {
      for (const eye of ['left', 'right'] as const) {
        for (const [index, name] of ['a', 'b', 'a', 'c'].entries()) {
          tape.trial(name, { restartsClock });
          fixate(tape, restartsClock ? 0 : 100 * index, 100 * index + 50, eye);
        }
      }
    }, AS_P);
    const ends = Object.entries(recordings).map(([name, { fixations }]) => [name, fixations.map(({ endMs }) => endMs)]);
    expect(Object.fromEntries(ends)).toEqual({
      'p/a/1': [50, 50],
      'p/b/1': [150, 150],
      'p/a/2': [250, 250],
      'p/c/1': [350, 350],
    });
  });

  it('are its stimuli where it has no trials, and "(CRC)" makes no other', async () => {
    const result = await readTape((tape) => {
      for (const [index, name] of ['http://a/', null, 'http://a/ (CRC)', 'b', 'http://a/'].entries()) {
        tape.stimulus(name);
        look(tape, index);
      }
    }, AS_P);
    expect(timesOf(result)).toEqual({ 'p/http://a//1': [0, 2], 'p/b/1': [3], 'p/http://a//2': [4] });
  });

  it('are one for a named task, with restarted trials end to end and an attempt for each session', async () => {
    const result = await readTape((tape) => {
      for (const name of ['a', 'b']) {
        tape.trial(name, { restartsClock: true });
        look(tape, 0, 30);
      }
      tape.session('later');
      look(tape, 7);
    }, AS_ONE_TASK);
    expect(timesOf(result)).toEqual({ 'p/all/1': [0, 30, 31, 61], 'p/all/2': [7] });
    expect(result.warnings.join()).toMatch(/sessions.*starts again/);
  });

  it.each<[string, Options, Record<string, number[]>]>([
    ['from one start to the next', { trialStart: 'SYNC' }, { 'p/1/1': [10, 20, 30], 'p/2/1': [40, 45, 50] }],
    ['under the name in the message', { trialStart: 'SYNC {task}' }, { 'p/2/1': [40, 45, 50] }],
    ['up to an end', { trialEnd: 'SYNC 2' }, { 'p/1/1': [10, 20, 30] }],
    ['by times', { times: { x: [10, 30], y: [30, 45] } }, { 'p/x/1': [10, 20], 'p/y/1': [30, 40, 45] }],
    [
      'by times after the marker and the offset',
      { times: { x: [1000, 1020] }, marker: 'SYNC', offsetMs: 1000 },
      { 'p/x/1': [1005, 1015] },
    ],
    [
      'by trials where the times are of another clock',
      { times: { x: [900, 990] } },
      { 'p/a/1': [10, 20], 'p/b/1': [30, 40], 'p/a/2': [50] },
    ],
    [
      'each from its own marker, or the last before',
      { marker: 'SYNC', offsetMs: 100 },
      { 'p/a/1': [105, 115], 'p/b/1': [95, 105], 'p/a/2': [115] },
    ],
  ])('are cut %s', async (_, options, expected) => {
    expect(timesOf(await readTape(threeTrials, { ...AS_P, ...options }))).toEqual(expected);
  });

  it('are cut by messages that the file lists last', async () => {
    const result = await readTape(
      (tape) => {
        look(tape, 1, 2, 3, 4, 5);
        tape.message(2, 'show C:\\Users\\kim\\cat.png now');
        tape.message(4, 'hide');
      },
      { ...AS_P, trialStart: 'show {stimulus} now', trialEnd: 'hide' },
    );
    expect(result.recordings).toMatchObject({
      'p/cat.png/1': { timesMs: [2, 3, 4], stimuli: Array(3).fill('cat.png') },
    });
  });

  it.each<[Options, RegExp]>([
    [{ split: 'times', times: { x: [900, 990] } }, /from 10 to 50 ms.*from 900 to 990 ms.*offsetMs/],
    [{ split: 'times', times: { x: [0, 30], y: [0, 50] } }, /"x" and "y".*overlap/],
    [{ split: 'stimuli' }, /names no stimuli/],
    [{ split: 'messages' }, /trialStart/],
    [{ trialStart: 'SYN' }, /No message in the file fits `trialStart`/],
    [{ trialStart: 'SYNC {trial}' }, /"\{trial\}" is not known/],
    [{ marker: 'SYNC 2' }, /in or before the task "a" fits the marker/],
    [{ holds: 'fixations' }, /no fixations, only samples/],
    [{ coordinates: 'page', offsetX: 3 }, /no offset/],
    [{ constants: { partcipant: 'p' } }, /Did you mean "participant"/],
  ])('are refused with %j', async (options, message) => {
    expect(await messageOf(readTape(threeTrials, { ...AS_P, ...options }))).toMatch(message);
  });

  it('take a fixation that began in them, though it is written in the next', async () => {
    const { recordings } = await readTape((tape) => {
      tape.trial('a');
      look(tape, 10, 20);
      tape.trial('b');
      look(tape, 30, 40);
      fixate(tape, 10, 30);
      fixate(tape, 35, 40);
    }, AS_P);
    expect(Object.values(recordings).map(({ fixations }) => fixations)).toMatchObject([
      [{ startMs: 10 }],
      [{ startMs: 35 }],
    ]);
  });

  it('have the worst calibration error under which they were made', async () => {
    const write = (tape: Tape): void => {
      for (const [index, calibrationErrorDeg] of [0.9, 0.3].entries()) {
        tape.setup({ calibrationErrorDeg });
        tape.trial(`t${index}`);
        look(tape, index);
      }
    };
    const errorsOf = async (options: Options): Promise<unknown> =>
      Object.values((await readTape(write, options)).recordings).map(({ setup }) => setup?.calibrationErrorDeg);
    expect(await errorsOf(AS_P)).toEqual([0.9, 0.3]);
    expect(await errorsOf(AS_ONE_TASK)).toEqual([0.9]);
  });

  it('come in blocks of a bounded size', async () => {
    const { batches } = await readTape((tape) => {
      for (let timeMs = 0; timeMs <= MAX_SAMPLES_PER_BLOCK; timeMs++) look(tape, timeMs);
    }, AS_ONE_TASK);
    expect(batches.map(({ samples }) => samples?.timeMs.length)).toEqual([MAX_SAMPLES_PER_BLOCK, 1]);
    expect(batches[1].samples).toMatchObject({
      timeMs: Float64Array.of(MAX_SAMPLES_PER_BLOCK),
      views: [{ fromIndex: 0 }],
    });
  });
});

describe("an export's positions", () => {
  const write = (origin?: [number, number]) => (tape: Tape) => {
    tape.stimulus('page');
    if (origin) tape.origin(...origin);
    look(tape, 0);
    fixate(tape, 0, 9);
    tape.event({ timeMs: 1, type: 'click', x: 100, y: 200 });
    tape.event({ timeMs: 2, type: 'scroll', x: 0, y: 50 });
  };

  it.each<[Options, [number, number] | undefined, number[], boolean]>([
    [{}, undefined, [100, 200], true],
    [{ offsetX: 10, offsetY: 80 }, undefined, [90, 120], true],
    [{}, [20, -300], [80, 500], false],
    [{ coordinates: 'page' }, undefined, [100, 200], false],
  ])('with %j and the origin %j are at %j', async (options, origin, [x, y], followsScroll) => {
    const { recordings, batches } = await readTape(write(origin), { ...AS_P, ...options });
    expect(recordings['p/page/1']).toMatchObject({
      gaze: { left: [[x, y]] },
      fixations: [{ x, y }],
      events: [
        { x, y },
        { x: 0, y: 50 },
      ],
    });
    expect(batches).toMatchObject([{ followsScroll }]);
  });

  it('count for nothing as fixations on no stimulus, and stay as samples', async () => {
    const { recordings, warnings } = await readTape((tape) => {
      tape.stimulus(null);
      look(tape, 5, 4);
      fixate(tape, 0, 9);
    }, AS_ONE_TASK);
    expect(recordings['p/all/1']).toMatchObject({ timesMs: [5, 4], stimuli: [null, null], fixations: [] });
    expect(warnings.join()).toMatch(/steps backwards.*on no stimulus/);
  });
});
