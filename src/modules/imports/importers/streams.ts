import type { Recording } from '../../../generated/prisma/client.js';
import type { Stream } from '../../../generated/prisma/enums.js';
import { groupBy, inBatches } from '../../../science/collections.js';
import type { RowOf } from '../../../science/formats/rows.js';
import { withoutSecrets } from '../../../science/search/address.js';
import { SCOPE_OF_STREAM } from '../../consents/consent-gate.js';
import { toChunk, type RowOfStream } from '../../recordings/chunks.js';
import { findOverlaps } from '../overlap.js';
import type { ImportContext } from './import-context.js';
import { RecordingResolver } from './recording-resolver.js';
import { listByName } from './supply.js';

const ROWS_PER_CHUNK = 50_000;
/** A file may interleave its recordings, so this bounds memory where chunks do not fill up. */
const MAX_BUFFERED_ROWS = 200_000;

export function importFixations(context: ImportContext): Promise<number> {
  return importStream(context, 'fixations', (row) => row.fixation);
}

export async function importEvents(context: ImportContext): Promise<number> {
  const { addressKey } = await context.tx.study.findUniqueOrThrow({ where: { id: context.studyId } });
  return importStream(context, 'events', ({ event }) =>
    event.url === null ? event : { ...event, url: withoutSecrets(event.url, addressKey) },
  );
}

async function importStream<Name extends Stream>(
  context: ImportContext,
  stream: Name,
  contentOf: (row: RowOf[Name]) => RowOfStream[Name] | null,
): Promise<number> {
  const resolver = new RecordingResolver(context, SCOPE_OF_STREAM[stream]);
  const firstLineOf = new Map<string, number>();
  const stimuli = new Set<string>();
  let buffered: [Recording, RowOfStream[Name]][] = [];
  let stored = 0;

  for await (const batch of context.read(stream)) {
    for (const [recording, row] of await resolver.resolve(batch)) {
      const content = contentOf(row);
      if (!content || context.findings.hasFaults) continue;
      if (!firstLineOf.has(recording.id)) firstLineOf.set(recording.id, row.line);
      stimuli.add(content.stimulus);
      buffered.push([recording, content]);
      stored++;
    }
    if (buffered.length < MAX_BUFFERED_ROWS) continue;
    await writeChunks(context, stream, buffered);
    buffered = [];
  }
  if (context.findings.hasFaults) return 0;

  await writeChunks(context, stream, buffered);
  await listByName(context, 'Stimulus', stimuli, null);
  for (const { recordingId, message } of await findOverlaps(context.tx, context.importId)) {
    context.refuse('overlapping-import', { line: firstLineOf.get(recordingId), message });
  }
  return stored;
}

async function writeChunks<Name extends Stream>(
  { tx, importId }: ImportContext,
  stream: Name,
  rows: [Recording, RowOfStream[Name]][],
): Promise<void> {
  const data = [...groupBy(rows, ([recording]) => recording)].flatMap(([{ id: recordingId, participantId }, own]) =>
    [...inBatches(own, ROWS_PER_CHUNK)].map((part) => ({
      ...toChunk(
        stream,
        part.map(([, content]) => content),
      ),
      recordingId,
      participantId,
      importId,
    })),
  );
  await tx.chunk.createMany({ data });
}
