import { basename, dirname } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { sidecarOf } from './sidecars.js';

const STEM = '/data/set/sub-1/ses-a/beh/sub-1_ses-a_task-read_run-2';

function gather(path: string, files: Record<string, unknown>) {
  const listFolder = (folder: string) =>
    [path, ...Object.keys(files)].filter((each) => dirname(each) === folder).map((each) => basename(each));
  return sidecarOf(path, listFolder, (each) => files[each]);
}

describe('sidecarOf', () => {
  it('inherits from the root down, and from nothing outside the dataset or meant for other files', () => {
    const sidecar = gather(`${STEM}_recording-eye1_physio.tsv.gz`, {
      '/data/physio.json': { AverageCalibrationError: 9 },
      '/data/set/task-read_physio.json': { Columns: ['timestamp'], SamplingFrequency: 100, RecordedEye: 'left' },
      '/data/set/task-read_events.json': { StimulusPresentation: { ScreenDistance: 0.6 } },
      '/data/set/sub-1/sub-1_physio.json': { SamplingFrequency: 500 },
      '/data/set/sub-1/ses-a/sub-1_task-skim_physio.json': { StartTime: 9 },
      '/data/set/sub-1/ses-a/old_physio.json': { StartTime: 9 },
      [`${STEM}_recording-eye1_physio.json`]: { RecordedEye: 'right' },
      [`${STEM}_recording-eye2_physio.json`]: { StartTime: 9 },
    });
    expect(sidecar).toEqual({
      Columns: ['timestamp'],
      SamplingFrequency: 500,
      RecordedEye: 'right',
      StimulusPresentation: { ScreenDistance: 0.6 },
    });
  });

  it("takes nothing from another run's sidecar in the same folder", () => {
    const sidecar = gather('/d/sub-1_run-2_physio.tsv.gz', {
      '/d/sub-1_physio.json': { AverageCalibrationError: 1 },
      '/d/sub-1_run-2_physio.json': { StartTime: 2 },
    });
    expect(sidecar).toEqual({ StartTime: 2, StimulusPresentation: {} });
  });

  it('keeps only what the reader uses', () => {
    const sidecar = gather(`${STEM}_physio.tsv.gz`, {
      [`${STEM}_physio.json`]: { Operator: 'Ann', timestamp: { Units: 'ms', Description: 'Ann' } },
      [`${STEM}_events.json`]: { TaskName: 'Ann', StimulusPresentation: { Code: 'Ann', ScreenSize: [1, 2] } },
    });
    expect(sidecar).toEqual({ timestamp: { Units: 'ms' }, StimulusPresentation: { ScreenSize: [1, 2] } });
  });

  it("gives an events file its eye and its clock, and says whether an earlier eye's file has the messages", () => {
    const files = {
      [`${STEM}_physio.json`]: { Columns: ['timestamp'], RecordedEye: 'left', timestamp: { Units: 'us' } },
      [`${STEM}_physioevents.json`]: { Columns: ['onset', 'message'] },
      [`${STEM}_recording-eye1_physioevents.tsv.gz`]: null,
      [`${STEM}_recording-eye2_physioevents.tsv.gz`]: null,
      [`${STEM}0_recording-eye0_physioevents.tsv.gz`]: null,
    };
    expect(gather(`${STEM}_recording-eye1_physioevents.tsv.gz`, files)).toMatchObject({
      Columns: ['onset', 'message'],
      RecordedEye: 'left',
      timestamp: { Units: 'us' },
      PhysioHasTimestamps: true,
      RepeatsMessages: false,
    });
    expect(gather(`${STEM}_recording-eye2_physioevents.tsv.gz`, files)).toMatchObject({ RepeatsMessages: true });
  });

  it('has nothing for a file with no sidecar, or of another kind', () => {
    expect(gather(`${STEM}_physio.tsv.gz`, {})).toBeUndefined();
    expect(gather('/d/gaze.tsv', { '/d/gaze.json': { Columns: [] } })).toBeUndefined();
  });
});
