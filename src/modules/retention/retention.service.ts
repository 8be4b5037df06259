import { Injectable } from '@nestjs/common';
import type { Job as JobRow } from '../../generated/prisma/client.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { isPastRetention, refuseIfClosed, refuseIfLocked } from '../../platform/auth/study-lock.js';
import { Database, holdStudy, readSnapshot, type Transaction } from '../../platform/database/database.js';
import { Problem, refuseInput } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { JobQueue } from '../../platform/jobs/job-queue.js';
import { createJob } from '../../platform/jobs/job-state.js';
import { toJob, type Wait } from '../../platform/jobs/job.dto.js';
import { Vault } from '../../platform/vault.js';
import { valueNameMatches } from '../../science/learn/value-names.js';
import { canonicalName, didYouMean } from '../../science/names.js';
import { startSuccessors } from '../runs/create-run.js';
import { planClosing } from './closing-plan.js';
import { statusOf } from './retention-status.js';
import type { CloseStudy, Closing, ClosingReceipt, Retention } from './retention.dto.js';

@Injectable()
export class RetentionService {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
    private readonly jobs: JobQueue,
  ) {}

  async get(caller: Caller): Promise<Retention> {
    const { retainUntil, keep } = await this.db.study.findUniqueOrThrow({
      where: { id: caller.studyAs(...RESEARCHERS) },
    });
    return { until: retainUntil, keep };
  }

  set(caller: Caller, input: Retention): Promise<Retention> {
    const actor = caller.actingAs('coordinator');
    const [until, keep] = [input.until ?? null, input.keep.map(canonicalName)];
    return holdStudy(this.db, actor.studyId, async (tx) => {
      const where = { id: actor.studyId };
      const before = await tx.study.findUniqueOrThrow({ where });
      if (digestOf(before.retainUntil, before.keep) === digestOf(until, keep)) return { until, keep };
      refuseIfClosed(before);
      if (before.state === 'closing') refuseIfLocked(before);
      await tx.study.update({ where, data: { retainUntil: until, keep } });
      await audit(tx, caller, 'retention.set', null, { until: until ?? 'none' });
      // Nothing is trained in a locked study, so a withdrawal in the meantime has left models without successors.
      if (isPastRetention(before)) await startSuccessors(tx, actor);
      return { until, keep };
    });
  }

  closing(caller: Caller): Promise<Closing> {
    const studyId = caller.studyAs('coordinator');
    return readSnapshot(this.db, async (tx) => {
      const study = await tx.study.findUniqueOrThrow({ where: { id: studyId } });
      const job = await latestJob(tx, studyId);
      const receipt =
        (study.closingReceipt as ClosingReceipt | null) ?? (await planClosing(tx, this.vault, studyId)).receipt;
      return { status: statusOf(study), job: job && toJob(job), ...receipt };
    });
  }

  async close(caller: Caller, { confirm }: CloseStudy, { waitS }: Wait): Promise<Closing> {
    const actor = caller.actingAs('coordinator');
    const { studyId } = actor;
    if (confirm !== studyId)
      refuseInput('confirm', `must be "${studyId}". Closing destroys the raw data, and cannot be undone.`);
    const job = await holdStudy(this.db, studyId, async (tx) => {
      const { state, keep } = await tx.study.findUniqueOrThrow({ where: { id: studyId } });
      if (state !== 'open') return latestJob(tx, studyId);
      requireEachKept(keep, (await planClosing(tx, this.vault, studyId)).receipt);
      await tx.study.update({ where: { id: studyId }, data: { state: 'closing' } });
      return createJob(tx, actor, 'closing');
    });
    if (job) await this.jobs.startAndWait(job, waitS);
    return this.closing(caller);
  }
}

function latestJob(tx: Transaction, studyId: string): Promise<JobRow | null> {
  return tx.job.findFirst({ where: { studyId, kind: 'closing' }, orderBy: { id: 'desc' } });
}

/** A misspelt name would have the value that it was meant to keep destroyed. */
function requireEachKept(keep: string[], { valuesKept, valuesDestroyed }: ClosingReceipt): void {
  const idle = keep.find((pattern) => !valuesKept.some((name) => valueNameMatches(pattern, name)));
  if (idle) {
    throw new Problem(
      'conflict',
      `"keep" has "${idle}", which names no value.${didYouMean(idle, valuesDestroyed)} Correct or remove it first.`,
    );
  }
}
