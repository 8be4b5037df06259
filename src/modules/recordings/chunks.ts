import { v7 as uuid } from 'uuid';
import type { Prisma } from '../../generated/prisma/client.js';
import type { Stream } from '../../generated/prisma/enums.js';
import {
  CHUNK_FORMAT_VERSION,
  decodeColumns,
  encodeColumns,
  type ColumnTypes,
} from '../../platform/database/column-codec.js';
import type { Transaction } from '../../platform/database/database.js';
import { groupBy } from '../../science/collections.js';
import { inTimeOrder } from '../../science/gaze/fixation-order.js';
import type { BrowserEvent, Fixation } from '../../science/streams.js';
import { usableChunks } from '../consents/consent-gate.js';

export interface RowOfStream {
  fixations: Fixation;
  events: BrowserEvent;
}

interface Layout<Row> {
  columns: ColumnTypes<Row>;
  /** Null for a row with no time. */
  spanMs(row: Row): [number, number] | null;
}

const LAYOUTS: { [Name in Stream]: Layout<RowOfStream[Name]> } = {
  fixations: {
    columns: { x: 'number', y: 'number', startMs: 'number', endMs: 'number', durationMs: 'number', stimulus: 'text' },
    spanMs: ({ startMs, endMs }) => (startMs === null || endMs === null ? null : [startMs, endMs]),
  },
  events: {
    columns: {
      timeMs: 'number',
      type: 'text',
      x: 'number',
      y: 'number',
      url: 'text',
      query: 'text',
      key: 'text',
      aoi: 'text',
      stimulus: 'text',
    },
    spanMs: ({ timeMs }) => [timeMs, timeMs],
  },
};

type ChunkContent = Omit<Prisma.ChunkCreateManyInput, 'recordingId' | 'participantId' | 'importId'>;

export function toChunk<Name extends Stream>(stream: Name, rows: RowOfStream[Name][]): ChunkContent {
  const layout = LAYOUTS[stream];
  const spans = rows.map((row) => layout.spanMs(row)).filter((span) => span !== null);
  const timed = spans.length === rows.length;
  return {
    id: uuid(),
    stream,
    formatVersion: CHUNK_FORMAT_VERSION,
    rowCount: rows.length,
    startMs: timed ? spans.reduce((earliest, [start]) => Math.min(earliest, start), Infinity) : null,
    endMs: timed ? spans.reduce((latest, [, end]) => Math.max(latest, end), -Infinity) : null,
    stimuli: [...new Set(rows.map((row) => row.stimulus))],
    eventTypes: [...new Set(rows.flatMap((row) => ('type' in row ? [row.type] : [])))],
    data: encodeColumns(layout.columns, rows),
  };
}

/** Each recording's rows of one stream, in the order that they were stored, as far as consent covers them. */
async function readStream<Name extends Stream>(
  tx: Transaction,
  studyId: string,
  stream: Name,
  recordingIds: string[],
): Promise<(recordingId: string) => RowOfStream[Name][]> {
  const chunks = await tx.chunk.findMany({
    where: { ...usableChunks(studyId, stream), recordingId: { in: recordingIds } },
    select: { recordingId: true, formatVersion: true, data: true },
    orderBy: { id: 'asc' },
  });
  const byRecording = groupBy(chunks, (chunk) => chunk.recordingId);
  return (id) => (byRecording.get(id) ?? []).flatMap((chunk) => decodeColumns<RowOfStream[Name]>(chunk));
}

export async function readFixations(
  tx: Transaction,
  studyId: string,
  recordingIds: string[],
): Promise<(recordingId: string) => Fixation[]> {
  const stored = await readStream(tx, studyId, 'fixations', recordingIds);
  return (id) => inTimeOrder(stored(id));
}

export async function readEvents(
  tx: Transaction,
  studyId: string,
  recordingIds: string[],
): Promise<(recordingId: string) => BrowserEvent[]> {
  const stored = await readStream(tx, studyId, 'events', recordingIds);
  return (id) => stored(id).sort((a, b) => a.timeMs - b.timeMs);
}
