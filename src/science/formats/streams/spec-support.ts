import { groupBy } from '../../collections.js';
import { type BrowserEvent, EYES, type EyeFixation, type Message, type Setup } from '../../streams.js';
import { describeWarning, Findings } from '../findings.js';
import { readStreams } from '../read-streams.js';
import { type Content, sourceOf, toRefusal } from '../spec-support.js';
import type { StreamBatch, StreamContext, StreamMapping } from '../stream-batch.js';
import type { Tape } from '../trackers/tracker-format.js';
import { readExport } from './read-export.js';

export type Options = Partial<StreamMapping & Pick<StreamContext, 'fileName' | 'screen'>> & {
  /** Each task's start and end, for every participant. */
  times?: Record<string, [number, number]>;
};

/** All of one recording's batches together. */
export interface Whole {
  timesMs: number[];
  /** For each eye, each sample's x and y on its stimulus. */
  gaze: Record<string, number[][]>;
  stimuli: (string | null)[];
  fixations: EyeFixation[];
  events: BrowserEvent[];
  messages: Message[];
  setup?: Setup;
}

export interface Result {
  batches: StreamBatch[];
  /** By participant, task and attempt, as in `p/read/1`. */
  recordings: Record<string, Whole>;
  warnings: string[];
}

type Reader = (mapping: StreamMapping, findings: Findings, context: StreamContext) => AsyncIterable<StreamBatch[]>;

export const AS_P = { constants: { participant: 'p' } };

export function readFile(content: Content, options: Options = {}): Promise<Result> {
  return collect((...rest) => readStreams(sourceOf(content), ...rest), options);
}

/** Reads an export whose format writes what it is told to. */
export function readTape(write: (tape: Tape) => void, options: Options = {}): Promise<Result> {
  const format = {
    name: 'written',
    knownBy: [],
    recognises: () => true,
    async *read(_: unknown, tape: Tape) {
      yield write(tape);
    },
  };
  return collect(
    (...rest) => readExport({ format, file: { source: sourceOf(''), name: '', grids: [] } }, ...rest),
    options,
  );
}

export function messageOf(reading: Promise<unknown>): Promise<string> {
  return reading.then(
    () => 'The file was accepted.',
    (error) => toRefusal(error).message,
  );
}

export function timesOf({ recordings }: Result): Record<string, number[]> {
  return Object.fromEntries(Object.entries(recordings).map(([name, { timesMs }]) => [name, timesMs]));
}

async function collect(read: Reader, { times = {}, fileName = 'data', screen, ...mapping }: Options): Promise<Result> {
  const findings = new Findings();
  const timedRecordingsOf: StreamContext['timedRecordingsOf'] = (participant) =>
    Object.entries(times).map(([task, [startMs, endMs]]) => ({ participant, task, attempt: 1, startMs, endMs }));
  const batches: StreamBatch[] = [];
  for await (const group of read({ holds: 'gaze', ...mapping }, findings, { fileName, screen, timedRecordingsOf })) {
    batches.push(...group);
  }
  findings.throwIfFaulty();
  const groups = groupBy(batches, ({ participant, task, attempt }) => `${participant}/${task}/${attempt}`);
  const recordings = Object.fromEntries([...groups].map(([name, own]) => [name, join(own)]));
  return { batches, recordings, warnings: findings.warnings().map(describeWarning) };
}

function join(batches: StreamBatch[]): Whole {
  const whole: Whole = {
    timesMs: [],
    gaze: {},
    stimuli: [],
    fixations: batches.flatMap(({ fixations = [] }) => fixations),
    events: batches.flatMap(({ events = [] }) => events),
    messages: batches.flatMap(({ messages = [] }) => messages),
    setup: batches.findLast(({ setup }) => setup)?.setup,
  };
  for (const { timeMs, eyes, views } of batches.flatMap(({ samples }) => samples ?? [])) {
    views.forEach(({ fromIndex, stimulus, originX, originY }, view) => {
      for (let index = fromIndex; index < (views[view + 1]?.fromIndex ?? timeMs.length); index++) {
        whole.timesMs.push(timeMs[index]);
        whole.stimuli.push(stimulus);
        for (const eye of EYES) {
          const columns = eyes[eye];
          if (columns) (whole.gaze[eye] ??= []).push([columns.x[index] - originX, columns.y[index] - originY]);
        }
      }
    });
  }
  return whole;
}
