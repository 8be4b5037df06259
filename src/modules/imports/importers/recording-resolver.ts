import type { Recording as RecordingRow } from '../../../generated/prisma/client.js';
import type { ConsentScope } from '../../../generated/prisma/enums.js';
import { refreshStatistics } from '../../../platform/database/bulk.js';
import { list } from '../../../platform/database/listings.js';
import type { RecordingRef } from '../../../science/formats/rows.js';
import type { ImportContext } from './import-context.js';
import { listByName } from './supply.js';

/** Finds or creates the recording of each imported row that consent lets in. */
export class RecordingResolver {
  private readonly recordingByKey = new Map<string, RecordingRow>();

  constructor(
    private readonly context: ImportContext,
    private readonly scope?: ConsentScope,
  ) {}

  /** The rows that may be stored, each with its recording. */
  async resolve<Row extends RecordingRef & { line: number }>(rows: Row[]): Promise<[RecordingRow, Row][]> {
    const admitted: [key: string, Row][] = [];
    const unseen = new Map<string, RecordingRef & { participantId: string }>();
    for (const [{ id: participantId }, row] of await this.context.admissions.admit(rows, this.scope)) {
      const key = keyOf(participantId, row.task, row.attempt);
      admitted.push([key, row]);
      if (!this.recordingByKey.has(key)) unseen.set(key, { ...row, participantId });
    }
    if (unseen.size > 0) await this.create([...unseen.values()]);
    return admitted.map(([key, row]) => [this.recordingByKey.get(key) as RecordingRow, row]);
  }

  private async create(refs: (RecordingRef & { participantId: string })[]): Promise<void> {
    const { tx, studyId, importId } = this.context;
    const taskNamed = await listByName(
      this.context,
      'Task',
      refs.map((ref) => ref.task),
      null,
    );
    const nameOfTask = new Map(refs.map(({ task }) => [taskNamed(task).id, task]));
    const keys = refs.map(({ participantId, task, attempt }) => ({
      studyId,
      participantId,
      taskId: taskNamed(task).id,
      attempt,
    }));
    for (const recording of await list(tx, 'Recording', importId, keys)) {
      const { participantId, taskId, attempt } = recording;
      this.recordingByKey.set(keyOf(participantId, nameOfTask.get(taskId) as string, attempt), recording);
    }
    await refreshStatistics(tx);
  }
}

function keyOf(participantId: string, task: string, attempt: number): string {
  return `${participantId}${attempt} ${task}`;
}
