import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import type { EyeFixation, Samples } from '../../streams.js';
import { toBids } from './bids.js';
import { datasetOf, exported } from './spec-support.js';

const STEM = 'sub-01/beh/sub-01_task-read';
const BLOCK: Samples = {
  timeMs: Float64Array.of(1000, 1004, 1008, 1012),
  eyes: {
    left: { x: Float64Array.of(1, NaN, 3, 4), y: Float64Array.of(5, NaN, 7, 8), pupil: Float64Array.of(9, 9, NaN, 9) },
    right: { x: Float64Array.of(-1, -2, -3, -4), y: Float64Array.of(0.5, 0.5, 0.5, 0.5) },
  },
  views: [
    { fromIndex: 0, stimulus: null, originX: 0, originY: 0 },
    { fromIndex: 1, stimulus: 'page', originX: 0, originY: 0 },
    { fromIndex: 2, stimulus: 'page', originX: 0, originY: -40 },
  ],
};
const FIXATION: EyeFixation = { eye: 'right', stimulus: 'page', x: 2, y: 3, startMs: 1004, endMs: 1008, durationMs: 8 };

async function readerOf(...args: Parameters<typeof datasetOf>) {
  const files = await exported(datasetOf(...args));
  const text = (name: string) => String(name.endsWith('.gz') ? gunzipSync(files.get(name)!) : files.get(name));
  return { names: [...files.keys()], text, json: (name: string) => JSON.parse(text(name)) };
}

describe('toBids', () => {
  it('writes a headerless file and a sidecar for each eye', async () => {
    const { text, json } = await readerOf([{ blocks: [BLOCK], setup: { calibrationErrorDeg: 0.4 } }]);
    expect(text(`${STEM}_recording-eye1_physio.tsv.gz`).split('\n')).toEqual([
      '1000\t1\t5\t9\tn/a\t0\t0',
      '1004\tn/a\tn/a\t9\tpage\t0\t0',
      '1008\t3\t7\tn/a\tpage\t0\t-40',
      '1012\t4\t8\t9\tpage\t0\t-40',
      '',
    ]);
    expect(json(`${STEM}_recording-eye1_physio.json`)).toMatchObject({
      Columns: ['timestamp', 'x_coordinate', 'y_coordinate', 'pupil_size', 'stimulus', 'origin_x', 'origin_y'],
      PhysioType: 'eyetrack',
      RecordedEye: 'left',
      SampleCoordinateSystem: 'gaze-on-screen',
      SamplingFrequency: 250,
      StartTime: 0,
      AverageCalibrationError: 0.4,
      timestamp: { Units: 'ms' },
      x_coordinate: { Units: 'pixel' },
      y_coordinate: { Units: 'pixel' },
    });
    expect(json(`${STEM}_recording-eye2_physio.json`).RecordedEye).toBe('right');
    expect(json(`${STEM}_recording-eye2_physio.json`).Columns).not.toContain('pupil_size');
  });

  it('gives the screen in metres, and the stimuli in seconds from the first sample', async () => {
    const setup = { width: 1920, height: 1080, widthMm: 530, heightMm: 300, distanceMm: 650 };
    const { text, json } = await readerOf([{ blocks: [BLOCK], setup }], { tasks: [{ name: 'read', prompt: 'Read.' }] });
    expect(text(`${STEM}_events.tsv`)).toBe('onset\tduration\tstimulus\n0.004\t0.008\tpage\n');
    expect(json(`${STEM}_events.json`)).toMatchObject({
      TaskName: 'read',
      Instructions: 'Read.',
      StimulusPresentation: {
        ScreenDistance: 0.65,
        ScreenOrigin: ['top', 'left'],
        ScreenResolution: [1920, 1080],
        ScreenSize: [0.53, 0.3],
      },
    });
  });

  it('writes each fixation with its eye, and the messages once', async () => {
    const { text } = await readerOf([
      { blocks: [BLOCK], fixations: [FIXATION], messages: [{ timeMs: 7, text: 'go' }] },
    ]);
    expect(text(`${STEM}_recording-eye1_physioevents.tsv.gz`)).toBe(`7\tn/a\tmessage\tgo${'\tn/a'.repeat(5)}\n`);
    expect(text(`${STEM}_recording-eye2_physioevents.tsv.gz`)).toBe(
      '1004\t0.008\tfixation\tn/a\t1008\t8\tpage\t2\t3\n',
    );
  });

  it('numbers all the runs of a task that was attempted again, and no others', async () => {
    const { names } = await readerOf(
      [{}, { attempt: 2 }, { task: 'skim' }].map((each) => ({ ...each, blocks: [BLOCK] })),
    );
    expect(names.filter((name) => name.endsWith('_events.tsv'))).toEqual([
      `${STEM}_run-1_events.tsv`,
      `${STEM}_run-2_events.tsv`,
      'sub-01/beh/sub-01_task-skim_events.tsv',
    ]);
  });

  it("lists the participants, and keeps users' text from breaking the table or being run", async () => {
    const participants = [
      { code: 'P-1', attributes: { age: 9, code: 'a\tb', note: '=1+1' } },
      { code: 'P1', attributes: { age: -1 } },
    ];
    const { text } = await readerOf([], { participants });
    expect(text('participants.tsv').split('\n')).toEqual([
      'participant_id\tcode\tage\tattribute_code\tnote',
      'sub-P1x2\tP-1\t9\ta\\u0009b\t\\u003d1+1',
      'sub-P1\tP1\t-1\tn/a\tn/a',
      '',
    ]);
  });

  it('says when the data are simulated', async () => {
    const { text, json } = await readerOf([], { simulated: true });
    expect(json('dataset_description.json')).toMatchObject({ Name: 'Reading (simulated)', BIDSVersion: '1.11.0' });
    expect(text('README')).toContain('These data are simulated.');
  });

  it('fails, and does not end the zip, when the samples cannot be read', async () => {
    let readings = 0;
    async function* samples() {
      yield BLOCK;
      if (++readings > 1) throw new Error('The connection was lost.');
    }
    await expect(exported(datasetOf([{ eyes: ['left'], samples }]))).rejects.toThrow('The connection was lost.');
  });

  it('streams, and closes the samples when the download is abandoned', async () => {
    let readings = 0;
    let blocksWritten = 0;
    let onClosed: () => void;
    const closed = new Promise<void>((resolve) => (onClosed = resolve));
    async function* samples() {
      if (readings++ === 0) return yield BLOCK;
      try {
        for (;;) yield { ...BLOCK, timeMs: BLOCK.timeMs.map((timeMs) => timeMs * Math.sqrt(++blocksWritten)) };
      } finally {
        onClosed();
      }
    }
    let bytes = 0;
    for await (const piece of toBids(datasetOf([{ eyes: ['left'], samples }]))) {
      if ((bytes += piece.length) > 30_000) break;
    }
    await closed;
    expect(blocksWritten).toBeGreaterThan(0);
  });
});
