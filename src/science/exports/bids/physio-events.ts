import type { EyeFixation, Message } from '../../streams.js';
import type { Value } from '../../values.js';
import { batchOfRows } from '../table.js';
import { type ColumnNotes, type DatasetFile, gzippedTsvFile, jsonFile } from './files.js';

const NOTES: ColumnNotes = {
  onset: { Description: "When it began, on the recording's clock. n/a where that is not known.", Units: 'ms' },
  duration: { Description: 'How long the fixation lasted.', Units: 's' },
  trial_type: {
    Description: 'What the row holds.',
    Levels: { fixation: 'A fixation, as the imported file gave it', message: "A note from the experiment's software" },
  },
  message: { Description: "The message's text." },
  end: { Description: "When the fixation ended, on the recording's clock.", Units: 'ms' },
  duration_ms: { Description: 'The duration as it was imported, which need not be end less onset.', Units: 'ms' },
  stimulus: { Description: 'What the fixation was on.' },
  stimulus_x: { Description: "The fixation's position, from the stimulus's left edge.", Units: 'pixel' },
  stimulus_y: { Description: "The fixation's position, from the stimulus's top edge.", Units: 'pixel' },
};

/** The rows are not sorted by time, since a clock may step back and a fixation may have no time. */
export function physioEventsFiles(stem: string, fixations: EyeFixation[], messages: Message[]): DatasetFile[] {
  if (fixations.length + messages.length === 0) return [];
  return [
    gzippedTsvFile(`${stem}_physioevents.tsv.gz`, [
      batchOfRows([...fixations.map(fixationRow), ...messages.map(messageRow)]),
    ]),
    jsonFile(`${stem}_physioevents.json`, {
      Columns: Object.keys(NOTES),
      Description: 'The fixations and then the messages, each in the order in which they were imported.',
      OnsetSource: 'timestamp',
      ...NOTES,
    }),
  ];
}

function fixationRow({ startMs, endMs, durationMs, stimulus, x, y }: EyeFixation): Value[] {
  return [startMs, durationMs / 1000, 'fixation', null, endMs, durationMs, stimulus, x, y];
}

function messageRow({ timeMs, text }: Message): Value[] {
  return [timeMs, null, 'message', text, null, null, null, null, null];
}
