import { describe, expect, it } from '@jest/globals';
import type { Eye, Samples } from '../streams.js';
import { toCsv } from './csv.js';
import { sampleColumns, toSampleCells } from './samples.js';
import { textOf } from './spec-support.js';

const SAMPLES: Samples = {
  timeMs: Float64Array.of(0, 4, 8),
  eyes: {
    left: { x: Float64Array.of(100, NaN, 120), y: Float64Array.of(50, NaN, 70), pupil: Float64Array.of(3, NaN, 4) },
  },
  inFixation: Float64Array.of(1, 0, NaN),
  views: [
    { fromIndex: 0, stimulus: 'page', originX: 10, originY: -300 },
    { fromIndex: 2, stimulus: null, originX: 0, originY: 0 },
  ],
};

function csvOf(eyes: Eye[]): Promise<string> {
  const batches = [{ rows: 3, cells: toSampleCells(SAMPLES, eyes) }];
  return textOf(toCsv({ name: 'samples', columns: sampleColumns(eyes), batches }));
}

describe('the samples table', () => {
  it('puts positions on the stimulus, and leaves empty the eyes that a recording lacks', async () => {
    expect((await csvOf(['right', 'left', 'cyclopean'])).split('\n')).toEqual([
      'stimulus,time,x,y,pupil,left_x,left_y,left_pupil,right_x,right_y,right_pupil,fixation',
      'page,0,,,,90,350,3,,,,1',
      'page,4,,,,,,,,,,0',
      ',8,,,,120,70,4,,,,',
      '',
    ]);
  });

  it('leaves the samples as they were', async () => {
    await csvOf(['left']);
    expect([...(SAMPLES.eyes.left?.x ?? [])]).toEqual([100, NaN, 120]);
  });
});
