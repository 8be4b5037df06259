import { Database } from '../../platform/database/database.js';
import { Vault } from '../../platform/vault.js';
import { inBatches } from '../../science/collections.js';
import { RECORDING_COLUMNS } from '../../science/exports/codebook.js';
import { batchOfRows, type Column, type ColumnBatch, type ExportTable } from '../../science/exports/table.js';
import type { Value } from '../../science/values.js';
import { type NamedRecording, RECORDINGS_PER_BATCH } from '../recordings/find-recordings.js';

/** What an export is made from. Each read is a snapshot of its own, so that a slow download holds no connection. */
export interface ExportSource {
  db: Database;
  vault: Vault;
  studyId: string;
  recordings: NamedRecording[];
}

/** One table, without the columns that name the recording. */
export interface TableContent {
  columns: Column[];
  read(recordings: NamedRecording[]): Promise<(recordingId: string) => Value[][] | AsyncIterable<ColumnBatch>>;
}

/** Read a batch of recordings at a time, so that memory stays flat. It has `attempt` only where some recording needs it. */
export function recordingTable(name: string, { recordings }: ExportSource, content: TableContent): ExportTable {
  const keyOf = ({ participant, task, attempt }: NamedRecording): Value[] => [participant.code, task.name, attempt];
  const keyColumns = RECORDING_COLUMNS.slice(0, recordings.some(({ attempt }) => attempt !== 1) ? 3 : 2).map(
    (column) =>
      column.name === 'task' ? { ...column, values: [...new Set(recordings.map(({ task }) => task.name))] } : column,
  );
  async function* batches(): AsyncGenerator<ColumnBatch> {
    for (const batch of inBatches(recordings, RECORDINGS_PER_BATCH)) {
      const contentOf = await content.read(batch);
      for (const recording of batch) {
        const key = keyOf(recording).slice(0, keyColumns.length);
        const own = contentOf(recording.id);
        for await (const { rows, cells } of Array.isArray(own) ? [batchOfRows(own)] : own) {
          if (rows > 0) yield { rows, cells: [...key, ...cells] };
        }
      }
    }
  }
  return { name, columns: [...keyColumns, ...content.columns], batches: batches() };
}

export function idsOf(recordings: { id: string }[]): string[] {
  return recordings.map(({ id }) => id);
}
