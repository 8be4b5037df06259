import type { Table } from '../../platform/api/csv.js';
import { inBatches } from '../../science/collections.js';
import type { Value } from '../../science/values.js';
import { RECORDINGS_PER_BATCH, type NamedRecording } from './find-recordings.js';

/** The rows that one recording adds to a table, after the columns that name it. */
export type RowsOfRecording = (recordingId: string) => Value[][];

/**
 * A table over a study's recordings, read a batch at a time so that memory stays flat and a slow download holds no
 * connection. It has an `attempt` column only where some recording needs one.
 */
export async function* recordingTable(
  recordings: NamedRecording[],
  header: string[],
  readBatch: (recordingIds: string[]) => Promise<RowsOfRecording>,
): Table {
  const keyLength = recordings.some((recording) => recording.attempt !== 1) ? 3 : 2;
  yield [[...['participant', 'task', 'attempt'].slice(0, keyLength), ...header]];
  for (const batch of inBatches(recordings, RECORDINGS_PER_BATCH)) {
    const rowsOf = await readBatch(batch.map((recording) => recording.id));
    for (const { id, participant, task, attempt } of batch) {
      const key = [participant.code, task.name, attempt].slice(0, keyLength);
      yield rowsOf(id).map((row) => [...key, ...row]);
    }
  }
}
