import { v7 as uuid } from 'uuid';
import type { Chunk, Prisma } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { decodeNumbers, encodeNumbers, NUMBER_FORMAT_VERSION } from '../../platform/database/number-codec.js';
import { Problem } from '../../platform/errors/problem.js';
import { groupBy } from '../../science/collections.js';
import type { SampleSource } from '../../science/gaze/merge-eyes.js';
import { type Eye, EYES, type Samples, type Setup, type View } from '../../science/streams.js';
import { usableChunks } from '../consents/consent-gate.js';
import type { ChunkContent } from './chunks.js';

/** What a file said of its data, beside the data. */
export interface Capture {
  followsScroll?: boolean;
  /** The positions are on the page, and so none is off the screen. */
  onPage?: boolean;
  setup?: Setup;
}

/** All of a chunk but its data. */
export const CHUNK_OUTLINE = {
  id: true,
  recordingId: true,
  stream: true,
  importId: true,
  startMs: true,
  stimuli: true,
  channels: true,
  capture: true,
} as const satisfies Prisma.ChunkSelect;

export type ChunkOutline = Pick<Chunk, keyof typeof CHUNK_OUTLINE>;

export function captureOf({ capture }: ChunkOutline): Capture {
  return capture as Capture;
}

export async function toSampleChunk({ timeMs, eyes, inFixation, views }: Samples): Promise<ChunkContent> {
  const id = uuid();
  const columns: Record<string, Float64Array> = { timeMs, ...(inFixation && { inFixation }) };
  const channels = EYES.filter((eye) => eyes[eye]);
  for (const [eye, { x, y, pupil }] of Object.entries(eyes)) {
    Object.assign(columns, { [`${eye}.x`]: x, [`${eye}.y`]: y }, pupil && { [`${eye}.pupil`]: pupil });
  }
  let [startMs, endMs] = [Infinity, -Infinity];
  for (let row = 0; row < timeMs.length; row++) {
    if (timeMs[row] < startMs) startMs = timeMs[row];
    if (timeMs[row] > endMs) endMs = timeMs[row];
  }
  return {
    id,
    stream: 'samples',
    formatVersion: NUMBER_FORMAT_VERSION,
    rowCount: timeMs.length,
    startMs,
    endMs,
    stimuli: [...new Set(views.flatMap(({ stimulus }) => stimulus ?? []))],
    channels,
    data: await encodeNumbers({ columns, extra: views }),
  };
}

export async function decodeSamples(chunk: Pick<Chunk, 'formatVersion' | 'data'>): Promise<Samples> {
  const { columns, extra: views } = await decodeNumbers<View[]>(chunk);
  const eyes: Samples['eyes'] = {};
  for (const eye of EYES.filter((eye) => `${eye}.x` in columns)) {
    eyes[eye] = { x: columns[`${eye}.x`], y: columns[`${eye}.y`], pupil: columns[`${eye}.pupil`] };
  }
  return { timeMs: columns.timeMs, eyes, inFixation: columns.inFixation, views };
}

/**
 * One recording's samples, a chunk at a time: a source for each set of eyes that its imports have, with those imports
 * in time order. A chunk that has gone or lost its consent since it was listed fails the reading.
 */
export function sampleSources(tx: Transaction, studyId: string, chunks: ChunkOutline[]): SampleSource[] {
  const samples = chunks.filter(({ stream }) => stream === 'samples');
  const imports = [...groupBy(samples, (chunk) => chunk.importId).values()].sort(
    ([a], [b]) => (a.startMs ?? 0) - (b.startMs ?? 0),
  );
  return [...groupBy(imports, (own) => eyesOf(own).join()).values()].map(
    (alike) =>
      async function* () {
        for (const { id } of alike.flat()) {
          const chunk = await tx.chunk.findFirst({
            where: { ...usableChunks(studyId, 'samples'), id },
            select: { formatVersion: true, data: true },
          });
          if (!chunk) throw new Problem('conflict', 'The samples changed while they were being read. Ask again.');
          yield decodeSamples(chunk);
        }
      },
  );
}

export function eyesOf(chunks: Pick<Chunk, 'stream' | 'channels'>[]): Eye[] {
  return EYES.filter((eye) => chunks.some(({ stream, channels }) => stream === 'samples' && channels.includes(eye)));
}
