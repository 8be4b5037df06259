import type { BrowserEvent, EyeFixation, Message, Samples, Screen, Setup } from '../streams.js';
import type { TableMapping } from './mapping.js';
import type { RecordingRef } from './rows.js';

/** `gaze` is all that a file holds, whatever its format. The others take only that stream from a tracker's export. */
export const STREAM_KINDS = ['gaze', 'samples', 'fixations', 'events'] as const;
export type StreamKind = (typeof STREAM_KINDS)[number];

export const SPLITS = ['trials', 'stimuli', 'times', 'messages'] as const;

/** What the user says about a file of recorded data. */
export interface StreamMapping extends Omit<TableMapping, 'holds'> {
  holds: StreamKind;
  /** How a file that names no task becomes recordings. */
  split?: (typeof SPLITS)[number];
  /** The messages that start and end a trial, with `*` for any text, and `{task}` or `{stimulus}` for a name. */
  trialStart?: string;
  trialEnd?: string;
  /** The message, in the same form, that names the stimulus now shown. */
  stimulusMessage?: string;
  /** Whether positions are on the screen, and so move with `scroll` events, or on the page already. */
  coordinates?: 'screen' | 'page';
  /** Where the page's top left lies on the screen, unscrolled. */
  offsetX?: number;
  offsetY?: number;
  /** A message or event whose time becomes 0, so that files which share it share a clock. */
  marker?: string;
  /** Added to every time, after the marker. */
  offsetMs?: number;
  sidecar?: Record<string, unknown>;
}

/** A recording whose start and end are known. */
export interface TimedRecording extends RecordingRef {
  startMs: number;
  endMs: number;
}

/** What the study knows that bears on reading a file. */
export interface StreamContext {
  fileName: string;
  screen?: Screen;
  timedRecordingsOf(participant: string): TimedRecording[];
}

/** Part of one recording's data, on its final clock. A batch with no data still says that the recording exists. */
export interface StreamBatch extends RecordingRef {
  /** For a plain table the line of each row, and for samples or a tracker's export only the first. */
  lines: number[];
  samples?: Samples;
  /** Fixations and events are placed on their stimulus, as far as the file and the mapping say where it lay. */
  fixations?: EyeFixation[];
  events?: BrowserEvent[];
  messages?: Message[];
  setup?: Setup;
  /** Whether its samples and fixations have yet to be moved by the recording's `scroll` events. */
  followsScroll: boolean;
  /** The positions are on the page, and so none is off the screen. */
  onPage?: boolean;
  /** Its file is a browser's log or a table of events, whatever the mapping says, and so needs no consent to gaze. */
  holdsOnlyEvents?: boolean;
}
