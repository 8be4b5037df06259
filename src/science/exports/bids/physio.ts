import type { OwnKeys } from '../../formats/trackers/bids/sidecar.js';
import type { Eye } from '../../streams.js';
import { viewCells } from '../samples.js';
import type { ColumnBatch } from '../table.js';
import type { BidsRecording } from './dataset.js';
import { type ColumnNotes, type DatasetFile, gzippedTsvFile, jsonFile } from './files.js';
import type { Survey } from './survey.js';

const POSITION: ColumnNotes = {
  timestamp: { Description: "When the sample was taken, on the recording's clock.", Units: 'ms' },
  x_coordinate: { Description: 'Gaze, as measured, from the left. n/a where the sample is lost.', Units: 'pixel' },
  y_coordinate: { Description: 'Gaze, as measured, from the top. n/a where the sample is lost.', Units: 'pixel' },
};
const PUPIL: ColumnNotes = {
  pupil_size: { Description: "The pupil's diameter or area, whichever the tracker wrote.", Units: 'arbitrary' },
};
const FLAG: ColumnNotes = {
  fixation: { Description: 'What the imported file said of the sample.', Levels: { 0: 'In no fixation', 1: 'In one' } },
};
const VIEW: ColumnNotes = {
  stimulus: { Description: 'What was on show. n/a where nothing was.' },
  origin_x: {
    Description: "The stimulus's left edge, as scrolled. Gaze on it is x_coordinate less this.",
    Units: 'pixel',
  },
  origin_y: {
    Description: "The stimulus's top edge, as scrolled. Gaze on it is y_coordinate less this.",
    Units: 'pixel',
  },
};

/** One eye's samples and their sidecar. */
export function physioFiles(stem: string, recording: BidsRecording, eye: Eye, survey: Survey): DatasetFile[] {
  const { participant, task, attempt, setup, onPage } = recording;
  const hasPupil = survey.eyesWithPupil.has(eye);
  const notes = { ...POSITION, ...(hasPupil && PUPIL), ...(survey.hasFixationFlag && FLAG), ...VIEW };

  async function* batches(): AsyncGenerator<ColumnBatch> {
    if (!recording.eyes.includes(eye)) return;
    for await (const samples of recording.samples()) {
      const gaze = samples.eyes[eye];
      if (!gaze) continue;
      const cells = [
        ...[samples.timeMs, gaze.x, gaze.y],
        ...(hasPupil ? [gaze.pupil ?? null] : []),
        ...(survey.hasFixationFlag ? [samples.inFixation ?? null] : []),
        ...(['stimulus', 'originX', 'originY'] as const).map((key) => viewCells(samples, (view) => view[key])),
      ];
      yield { rows: samples.timeMs.length, cells };
    }
  }

  return [
    gzippedTsvFile(`${stem}_physio.tsv.gz`, batches()),
    jsonFile(`${stem}_physio.json`, {
      Columns: Object.keys(notes),
      PhysioType: 'eyetrack',
      RecordedEye: eye,
      SampleCoordinateSystem: 'gaze-on-screen',
      // BIDS demands a number, even where there are too few samples to have a rate.
      SamplingFrequency: recording.rateHz ?? 0,
      StartTime: 0,
      AverageCalibrationError: setup.calibrationErrorDeg,
      ...notes,
      Sightline: {
        Participant: participant,
        Task: task,
        Attempt: attempt,
        Setup: setup,
        ...(onPage && { OnPage: true }),
      } satisfies OwnKeys,
    }),
  ];
}
