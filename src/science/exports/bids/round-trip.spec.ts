import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { toStoredMessage } from '../../formats/streams/private-text.js';
import { saysOnPage } from '../../formats/trackers/bids/sidecar.js';
import { type EyeFixation, EYES, type Samples } from '../../streams.js';
import { contentOf, datasetOf, exported, imported, type RecordingParts } from './spec-support.js';

const number = fc.double({ min: -1e5, max: 1e5, noNaN: true }).map((value) => value + 0);
const positive = fc.double({ min: 0.001, max: 1e4, noNaN: true });
const time = fc.oneof(fc.nat(20), fc.double({ min: 0, max: 2e12, noNaN: true }));
const orMissing = fc.oneof(number, fc.constant(NaN));
const code = fc.constantFrom('01', '1', 'p1', 'P1', 'P-1', 'a b', '李', '../x', 'a\\u0041', '"q"', '=1');
const stimulus = fc.constantFrom('page', '=A1', '/shop/1', 'C:\\u0041\\x.png', '"quoted', 'https://example.org/a%20b');
const text = fc
  .oneof(fc.constant('n/a'), fc.string({ unit: fc.constantFrom(...'a1\t\n"\\=é😀', '\\u0041', 'b c') }))
  .filter((message) => toStoredMessage(message) === message);

const sample = fc.record({
  timeMs: time,
  gaze: fc.array(fc.tuple(fc.option(fc.tuple(number, number)), orMissing), { minLength: 3, maxLength: 3 }),
  flag: fc.constantFrom(0, 1, NaN),
  view: fc.record({ stimulus: fc.option(stimulus), originX: fc.constantFrom(0, 7.5), originY: fc.integer() }),
});

const block = fc
  .tuple(fc.array(sample, { minLength: 1, maxLength: 5 }), fc.subarray([...EYES], { minLength: 1 }), fc.nat(3))
  .map(([rows, eyes, extras]): Samples => {
    const gazeOf = (index: number) => ({
      x: Float64Array.from(rows, ({ gaze }) => gaze[index][0]?.[0] ?? NaN),
      y: Float64Array.from(rows, ({ gaze }) => gaze[index][0]?.[1] ?? NaN),
      pupil: extras & 1 ? Float64Array.from(rows, ({ gaze }) => gaze[index][1]) : undefined,
    });
    return {
      timeMs: Float64Array.from(rows, ({ timeMs }) => timeMs),
      eyes: Object.fromEntries(eyes.map((eye, index) => [eye, gazeOf(index)])),
      inFixation: extras & 2 ? Float64Array.from(rows, ({ flag }) => flag) : undefined,
      views: rows.map(({ view }, fromIndex) => ({ ...view, fromIndex })),
    };
  });

const fixation = fc
  .tuple(fc.constantFrom(...EYES), stimulus, number, number, fc.option(time), positive, positive)
  .map(([eye, stimulus, x, y, startMs, lengthMs, durationMs]): EyeFixation => {
    return { eye, stimulus, x, y, startMs, endMs: startMs === null ? null : startMs + lengthMs, durationMs };
  });

const pixels = fc.integer({ min: 1, max: 4000 });
const recording = fc
  .record({
    participant: code,
    task: code,
    attempt: fc.integer({ min: 1, max: 3 }),
    setup: fc.record(
      {
        ...{ width: pixels, height: pixels },
        ...{ widthMm: positive, heightMm: positive, distanceMm: positive, calibrationErrorDeg: positive },
      },
      { requiredKeys: [] },
    ),
    blocks: fc.array(block, { maxLength: 2 }),
    fixations: fc.array(fixation, { maxLength: 5 }),
    messages: fc.array(fc.record({ timeMs: time, text }), { maxLength: 3 }),
  })
  .filter(({ blocks, fixations }) => blocks.length + fixations.length > 0);

const keyOf = ({ participant, task, attempt }: RecordingParts) => JSON.stringify([participant, task, attempt]);

describe('a BIDS export', () => {
  it('imports again unchanged', async () => {
    const recordings = fc.uniqueArray(recording, { minLength: 1, maxLength: 3, selector: keyOf });
    const property = fc.asyncProperty(recordings, async (all) => {
      expect(contentOf(await imported(await exported(datasetOf(all))))).toEqual(contentOf(all));
    });
    await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
  }, 60_000);

  it.each([true, false])('says in its sidecar whether the samples are on the page: %s', async (onPage) => {
    const files = await exported(datasetOf([{ onPage, blocks: fc.sample(block, { seed: 1, numRuns: 1 }) }]));
    const sidecar = JSON.parse(String(files.get('sub-01/beh/sub-01_task-read_recording-eye1_physio.json')));
    expect(saysOnPage(sidecar)).toBe(onPage);
  });
});
