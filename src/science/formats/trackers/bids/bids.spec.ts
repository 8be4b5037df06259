import { Readable } from 'node:stream';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { delimitedText } from '../../files/delimited-text.js';
import { describeWarning, Findings } from '../../findings.js';
import { type Content, sourceOf, toRefusal } from '../../spec-support.js';
import type { Tape, TrackerFile } from '../tracker-format.js';
import { bids } from './bids.js';
import type { Sidecar } from './sidecar.js';

const NAME = 'sub-07_task-read_recording-eye1_physio.tsv.gz';
const SCREEN = { ScreenOrigin: ['top', 'left'], ScreenResolution: [800, 600], ScreenSize: [0.4, 0.3] };
const PHYSIO = {
  Columns: ['timestamp', 'x_coordinate', 'y_coordinate', 'pupil_size'],
  RecordedEye: 'right',
  SampleCoordinateSystem: 'gaze-on-screen',
  SamplingFrequency: 500,
  StartTime: -2,
  timestamp: { Units: 'ms' },
  x_coordinate: { Units: 'pixel' },
  y_coordinate: { Units: 'pixel' },
  StimulusPresentation: SCREEN,
};
const EVENTS = { ...PHYSIO, Columns: ['onset', 'duration', 'trial_type', 'message'], OnsetSource: 'timestamp' };

/** What the format writes to the tape, as the arguments of each method's calls. */
async function play(content: Content, sidecar?: Sidecar, more: Partial<TrackerFile> = {}, onlyCounting = false) {
  const methods = ['participant', 'trial', 'stimulus', 'origin', 'setup', 'sample', 'gaze', 'fixation', 'message'];
  const calls = Object.fromEntries(methods.map((method): [string, unknown[][]] => [method, []]));
  const tape = Object.fromEntries(methods.map((method) => [method, (...args: unknown[]) => calls[method].push(args)]));
  const source = sourceOf(content);
  const file = { source, name: NAME, grids: await delimitedText.open(source, {}), sidecar, ...more };
  const findings = new Findings();
  await Readable.from(bids.read(file, tape as unknown as Tape, findings, onlyCounting)).toArray();
  findings.throwIfFaulty();
  return { calls, timesMs: calls.sample.map(([timeMs]) => timeMs), warnings: findings.warnings().map(describeWarning) };
}

const refusalOf = (...args: Parameters<typeof play>) =>
  play(...args).then(
    () => 'The file was accepted.',
    (error) => toRefusal(error).message,
  );

describe('a BIDS physio file', () => {
  it('gives one eye, with n/a as lost, past a byte-order mark and Windows line ends', async () => {
    const { calls, timesMs, warnings } = await play(
      '\uFEFF10\t1.5\t2\t3\r\n12\tn/a\t2\t4\r\n14\t5\t6\tn/a\r\n',
      PHYSIO,
    );
    expect(timesMs).toEqual([10, 12, 14]);
    expect(calls.gaze).toEqual([
      ['right', 1.5, 2, 3],
      ['right', NaN, NaN, 4],
      ['right', 5, 6, NaN],
    ]);
    expect(calls.setup).toEqual([[{ width: 800, height: 600, widthMm: 400, heightMm: 300 }]]);
    expect(warnings).toEqual([]);
  });

  it.each([
    ['s', '1.1', 1100],
    ['seconds', '1.1e-2', 11],
    ['µs', '1500', 1.5],
    ['ns', '1700000000123500000', 1700000000123.5],
  ])('reads times in %s', async (Units, cell, timeMs) => {
    expect((await play(`${cell}\t0\t0\t0\n`, { ...PHYSIO, timestamp: { Units } })).timesMs).toEqual([timeMs]);
  });

  it('finds an unstated unit of time from the sampling rate', async () => {
    const { timesMs } = await play('5000\t0\t0\t0\n7000\t0\t0\t0\n', { ...PHYSIO, timestamp: {} });
    expect(timesMs).toEqual([5, 7]);
  });

  it('counts from StartTime where there are no timestamps', async () => {
    const { timesMs } = await play('1\t2\n3\t4\n', { ...PHYSIO, Columns: ['x_coordinate', 'y_coordinate'] });
    expect(timesMs).toEqual([-2000, -1998]);
  });

  it.each([
    [['bottom', 'left'], 'pixel', 10, 580],
    [['top', 'right'], 'pixel', 790, 20],
    [['center', 'center'], 'pixel', 410, 280],
    [['top', 'left'], 'cm', 200, 400],
  ])('turns (10, 20) from %j in %s into pixels from the top left', async (ScreenOrigin, Units, x, y) => {
    const units = { x_coordinate: { Units }, y_coordinate: { Units } };
    const sidecar = { ...PHYSIO, ...units, StimulusPresentation: { ...SCREEN, ScreenOrigin } };
    expect((await play('0\t10\t20\t1\n', sidecar)).calls.gaze).toEqual([['right', x, y, 1]]);
  });

  it.each([
    ['sub-07_task-read', 'read', 1],
    ['sub-07_ses-01_task-read_run-03', 'read', 3],
    ['sub-07_ses-02_task-read_acq-fast_run-0', 'read_ses-02_acq-fast_run-0', 1],
  ])('names the recording after %s', async (stem, task, attempt) => {
    const { calls } = await play('0\t0\t0\t0\n', PHYSIO, { name: `${stem}_recording-eye1_physio.tsv` });
    expect([calls.participant, calls.trial]).toEqual([[['07']], [[task, { attempt }]]]);
  });

  it('warns of a last line that is cut off', async () => {
    const { timesMs, warnings } = await play('0\t1\t2\t3\n2\t1', PHYSIO);
    expect(timesMs).toEqual([0]);
    expect(warnings).toEqual([expect.stringMatching(/cut off.*\(line 2\)/)]);
  });

  it('is recognised by its name, and refused without a sidecar', async () => {
    expect(bids.recognises({ name: NAME, source: sourceOf(''), grids: [] })).toBe(true);
    expect(bids.recognises({ name: 'gaze.tsv', source: sourceOf(''), grids: [] })).toBe(false);
    expect(await refusalOf('0\t0\t0\t0\n')).toContain('Keep the .json file of the same name beside it');
  });

  it.each([
    [{ Columns: ['a', 'b', 'c', 'cardiac'] }, '"cardiac", and "x_coordinate", "y_coordinate" are needed'],
    [{ Columns: ['timestamp', 'x_coordinate', 'y_coordinate'] }, 'Line 1: The row has 4 cells'],
    [{ SampleCoordinateSystem: 'eye-in-head' }, '"eye-in-head", so the positions are not on a screen'],
    [{ x_coordinate: { Units: 'deg' } }, 'the Units "deg" for x_coordinate'],
    [{ timestamp: {} }, 'The unit of the times is not known'],
    [{ RecordedEye: 'both' }, 'left, right or cyclopean'],
    [{ StimulusPresentation: { ScreenOrigin: ['bottom', 'left'] } }, 'without the ScreenResolution'],
  ])('is refused with %j', async (change, message) => {
    expect(await refusalOf('0\t0\t0\t0\n', { ...PHYSIO, ...change })).toContain(message);
  });

  it('names the line and the column of a cell that is no number', async () => {
    expect(await refusalOf('0\t0\t0\t0\n2\t0x1\t0\t0\n', PHYSIO)).toContain('Line 2, column "x_coordinate"');
  });

  it('can be counted whatever its positions are', async () => {
    const sidecar = { ...PHYSIO, SampleCoordinateSystem: 'eye-in-head' };
    expect((await play('0\t0\t0\t0\n', sidecar, {}, true)).timesMs).toEqual([0]);
  });
});

describe('a BIDS physioevents file', () => {
  const ROWS = '5\tn/a\tn/a\t"a\tb"\n6\t0.2\tfixation\tn/a\n7\t0.01\tsaccade\tn/a\n8\tn/a\tn/a\t"open \\u0041\n';

  it('gives messages, quoted or not, and fixations with their duration in seconds', async () => {
    const { calls } = await play(ROWS, EVENTS);
    expect(calls.message).toEqual([
      [5, 'a\tb'],
      [8, '"open \\u0041'],
    ]);
    expect(calls.fixation).toEqual([['right', { x: null, y: null, startMs: 6, endMs: null, durationMs: 200 }]]);
  });

  it("takes a fixation's position where the file has one", async () => {
    const Columns = ['onset', 'duration', 'trial_type', 'x_coordinate', 'y_coordinate'];
    const { calls } = await play('6\t80\tFixation\t1\t2\n', { ...EVENTS, Columns, duration: { Units: 'ms' } });
    expect(calls.fixation).toEqual([['right', { x: 1, y: 2, startMs: 6, endMs: null, durationMs: 80 }]]);
  });

  it("leaves the messages to the first eye's file", async () => {
    const { calls, warnings } = await play(ROWS, { ...EVENTS, RepeatsMessages: true });
    expect([calls.message.length, calls.fixation.length]).toEqual([0, 1]);
    expect(warnings).toEqual([expect.stringContaining("first eye's file")]);
  });

  it('takes onsets as row numbers only where the samples have no timestamps', async () => {
    const sidecar = { ...EVENTS, OnsetSource: 'n/a' };
    expect((await play('-3\tn/a\tn/a\tgo\n', sidecar)).calls.message).toEqual([[-2006, 'go']]);
    expect(await refusalOf(ROWS, { ...sidecar, PhysioHasTimestamps: true })).toContain('cannot be put on the clock');
  });
});

describe('damaged BIDS input', () => {
  const OWN = { Sightline: { Participant: 'a', Task: 'b', Attempt: 1, Setup: {} } };
  const EXAMPLES: [string, Sidecar][] = [
    ['10\t1.5\t2\t3\n12\tn/a\tn/a\t4\n14\t5e1\t6\tn/a\n', PHYSIO],
    ['5\tn/a\tn/a\t"é\tb"\n6\t0.2\tfixation\tn/a\n', EVENTS],
    ['1\t2\t3\té\\u0009\n', { ...PHYSIO, ...OWN, Columns: ['timestamp', 'x_coordinate', 'y_coordinate', 'stimulus'] }],
  ];
  const outcomeOf = (...args: Parameters<typeof play>) => play(...args).catch(toRefusal);

  it('is read or refused, and the same wherever its bytes are cut', async () => {
    const byte = fc.oneof(fc.constantFrom(...Buffer.from('\t\n\r"-.e9\\')), fc.nat(255));
    const edits = fc.array(fc.tuple(fc.nat(50), fc.nat(6), fc.array(byte, { maxLength: 3 })), { maxLength: 3 });
    const property = fc.asyncProperty(fc.constantFrom(...EXAMPLES), edits, fc.nat(50), async (example, all, cut) => {
      const bytes = [...Buffer.from(example[0])];
      for (const [at, removed, added] of all) bytes.splice(at, removed, ...added);
      const whole = Uint8Array.from(bytes);
      const inTwo = { open: () => Readable.from([whole.slice(0, cut), whole.slice(cut)]) };
      expect(await outcomeOf(inTwo, example[1])).toEqual(await outcomeOf(whole, example[1]));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('is read or refused whatever its sidecar holds', async () => {
    const key = fc.constantFrom(...Object.keys({ ...EVENTS, ...OWN }), 'duration', 'AverageCalibrationError');
    const innerKey = fc.constantFrom(...Object.keys({ ...SCREEN, ...OWN.Sightline }), 'Units', 'ScreenDistance');
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.dictionary(innerKey, fc.jsonValue({ maxDepth: 1 })));
    const property = fc.asyncProperty(fc.constantFrom(...EXAMPLES), key, value, async ([text, sidecar], name, json) => {
      const outcome = await outcomeOf(text, { ...sidecar, [name]: json });
      if ('timesMs' in outcome) expect(outcome.timesMs.every(Number.isFinite)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('is refused when a line never ends', async () => {
    expect(await refusalOf(`${'0\t0\t0\t0\n'.repeat(200)}${'1'.repeat(1_100_000)}`, PHYSIO)).toContain('Line 201');
  });
});
