import type { Recording } from '../../../generated/prisma/client.js';
import type { ConsentScope } from '../../../generated/prisma/enums.js';
import { refreshStatistics } from '../../../platform/database/bulk.js';
import { list } from '../../../platform/database/listings.js';
import type { ProblemCode } from '../../../platform/errors/catalogue.js';
import { inBatches } from '../../../science/collections.js';
import type { RecordingRef } from '../../../science/formats/rows.js';
import { consentRefusal, scopesOf, withdrawnAmong } from '../../participants/consent.js';
import { WITH_CONSENTS } from '../../participants/require-participant.js';
import type { ImportContext } from './import-context.js';
import { listByName } from './supply.js';

export const SKIPPED_WITHDRAWN = 'A row of a withdrawn participant was skipped.';

type Standing = { id: string } | { refusal: ProblemCode; message: string } | 'withdrawn';

/** The gate that every imported row about a recording passes: it checks consent, and finds or creates the recording. */
export class RecordingResolver {
  private readonly standingByCode = new Map<string, Standing>();
  private readonly recordingByKey = new Map<string, Recording>();

  constructor(
    private readonly context: ImportContext,
    private readonly scope?: ConsentScope,
  ) {}

  /** The rows that may be stored, each with its recording. */
  async resolve<Row extends RecordingRef & { line: number }>(rows: Row[]): Promise<[Recording, Row][]> {
    await this.lookUp(rows.map((row) => row.participant));
    const admitted: [key: string, Row][] = [];
    const unseen = new Map<string, RecordingRef & { participantId: string }>();
    for (const row of rows) {
      const participantId = this.admit(row);
      if (!participantId) continue;
      const key = keyOf(participantId, row.task, row.attempt);
      admitted.push([key, row]);
      if (!this.recordingByKey.has(key)) unseen.set(key, { ...row, participantId });
    }
    if (unseen.size > 0) await this.create([...unseen.values()]);
    return admitted.map(([key, row]) => [this.recordingByKey.get(key) as Recording, row]);
  }

  private admit({ participant, line }: RecordingRef & { line: number }): string | undefined {
    const standing = this.standingByCode.get(participant) as Standing;
    if (standing === 'withdrawn') this.context.findings.warn(SKIPPED_WITHDRAWN);
    else if ('id' in standing) return standing.id;
    else {
      const column = this.context.mapping.columns?.participant ?? 'participant';
      this.context.refuse(standing.refusal, { line, column, value: participant, message: standing.message });
    }
    return undefined;
  }

  private async lookUp(allCodes: string[]): Promise<void> {
    const { tx, studyId } = this.context;
    const unseen = [...new Set(allCodes)].filter((code) => !this.standingByCode.has(code));
    for (const codes of inBatches(unseen, 5000)) {
      const withdrawn = await withdrawnAmong(tx, studyId, codes);
      for (const code of codes) this.standingByCode.set(code, withdrawn.has(code) ? 'withdrawn' : UNKNOWN);
      const found = await tx.participant.findMany({ where: { studyId, code: { in: codes } }, include: WITH_CONSENTS });
      for (const { id, code, consents } of found) {
        const message = consentRefusal(code, scopesOf(consents), this.scope);
        this.standingByCode.set(code, message ? { refusal: 'no-consent', message } : { id });
      }
    }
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

const UNKNOWN: Standing = {
  refusal: 'invalid-rows',
  message: 'No participant has this code. Codes are text, so "01" is not "1".',
};

function keyOf(participantId: string, task: string, attempt: number): string {
  return `${participantId}${attempt} ${task}`;
}
