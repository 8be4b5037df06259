import { NOT_AVAILABLE } from '../../formats/trackers/bids/text.js';
import type { Setup } from '../../streams.js';
import type { BidsRecording } from './dataset.js';
import { type ColumnNotes, type DatasetFile, jsonFile, tsvFile } from './files.js';
import type { Showing } from './survey.js';

const NOTES: ColumnNotes = {
  onset: { Description: 'When the stimulus came on, from the first sample or else the first fixation.', Units: 's' },
  duration: { Description: 'How long it was on show.', Units: 's' },
  stimulus: { Description: "The stimulus's name." },
};

/** The task's events, which are the changes of stimulus, and the sidecar that describes the screen. */
export function eventsFiles(
  stem: string,
  recording: BidsRecording,
  sampled: Showing[],
  prompt: string | null,
): DatasetFile[] {
  const showings = sampled.length > 0 ? sampled : showingsOfFixations(recording);
  const rows = showings
    .filter(({ stimulus }) => stimulus !== null)
    .toSorted((a, b) => a.startMs - b.startMs)
    .map(({ stimulus, startMs, endMs }) => [
      toSeconds(startMs - showings[0].startMs),
      endMs < startMs ? null : toSeconds(endMs - startMs),
      stimulus,
    ]);
  return [
    tsvFile(`${stem}_events.tsv`, Object.keys(NOTES), rows),
    jsonFile(`${stem}_events.json`, {
      TaskName: recording.task,
      Instructions: prompt ?? undefined,
      StimulusPresentation: presentationOf(recording.setup),
      ...NOTES,
    }),
  ];
}

function showingsOfFixations({ fixations }: BidsRecording): Showing[] {
  const showings: Showing[] = [];
  for (const { eye, stimulus, startMs, endMs } of fixations) {
    if (eye !== fixations[0].eye || startMs === null || endMs === null) continue;
    const current = showings.at(-1);
    if (current?.stimulus === stimulus) current.endMs = endMs;
    else showings.push({ stimulus, startMs, endMs });
  }
  return showings;
}

function presentationOf({ width, height, widthMm, heightMm, distanceMm }: Setup): object {
  return {
    ScreenDistance: distanceMm ? distanceMm / 1000 : NOT_AVAILABLE,
    ScreenOrigin: ['top', 'left'],
    ScreenResolution: width && height ? [Math.round(width), Math.round(height)] : NOT_AVAILABLE,
    ScreenSize: widthMm && heightMm ? [widthMm / 1000, heightMm / 1000] : NOT_AVAILABLE,
  };
}

/** To the microsecond, which drops the noise of a subtraction. */
function toSeconds(ms: number): number {
  return Math.round(ms * 1000) / 1e6;
}
