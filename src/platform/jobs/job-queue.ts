import { setTimeout } from 'node:timers/promises';
import { createPostgresBackend, Queue } from 'bullmq';
import { Prisma, type Job } from '../../generated/prisma/client.js';
import { JobKind } from '../../generated/prisma/enums.js';
import type { Caller } from '../auth/caller.js';
import type { Database, Transaction } from '../database/database.js';
import { isDatabaseDown } from '../database/outage.js';
import { problemOf, UNFINISHED } from './job-state.js';

const SWEEP_INTERVAL_MS = 5000;
const LEFTOVER_LIFETIME_MS = 15 * 60 * 1000;

export function logQueueError(error: unknown): void {
  if (!isDatabaseDown(error)) console.error(error);
}

/**
 * The `Job` table is the truth and the queue only delivers. Every unfinished job is offered to the queue again at
 * intervals, under its own id, which covers a crash before the enqueue, a failed attempt and a dead worker alike.
 */
export class JobQueue {
  private readonly queues: Map<JobKind, Pick<Queue, 'add' | 'close'>>;
  private readonly closing = new AbortController();
  private readonly sweeping: Promise<void>;

  constructor(private readonly db: Database) {
    const connection = { connectionString: db.url, max: 1 };
    this.queues = new Map(
      Object.values(JobKind).map((kind) => [
        kind,
        new Queue(kind, { connection }, createPostgresBackend).on('error', logQueueError),
      ]),
    );
    this.sweeping = this.sweepUntilClosed();
  }

  /** Stores the intent, in the transaction that asks for the work. */
  create(tx: Transaction, caller: Caller, studyId: string, kind: JobKind): Promise<Job> {
    return tx.job.create({ data: { studyId, accountId: caller.accountId, kind } });
  }

  /** Starts a committed job and waits a while for it. Throws its problem if it has failed by then. */
  async startAndWait(job: Job, waitS: number): Promise<Job> {
    if (UNFINISHED.includes(job.status)) await this.offer(job).catch(logQueueError);
    const deadlineMs = Date.now() + waitS * 1000;
    let current = job;
    for (let pauseMs = 10; UNFINISHED.includes(current.status); pauseMs = Math.min(pauseMs * 1.3, 250)) {
      if (Date.now() >= deadlineMs || this.closing.signal.aborted) break;
      await setTimeout(pauseMs);
      current = await this.db.job.findUniqueOrThrow({ where: { id: job.id } });
    }
    const problem = problemOf(current);
    if (problem) throw problem;
    return current;
  }

  /** Ends every wait, so that a server which is stopping can answer its open requests. */
  stopWaiting(): void {
    this.closing.abort();
  }

  async close(): Promise<void> {
    this.stopWaiting();
    await this.sweeping;
    await Promise.all([...this.queues.values()].map((queue) => queue.close()));
  }

  private async offer({ id, kind }: Pick<Job, 'id' | 'kind'>): Promise<void> {
    await this.queues.get(kind)?.add(kind, {}, { jobId: id, removeOnComplete: true, removeOnFail: true });
  }

  private async sweepUntilClosed(): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      await this.sweep().catch(logQueueError);
      await setTimeout(SWEEP_INTERVAL_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  private async sweep(): Promise<void> {
    const where = { status: { in: UNFINISHED } };
    for (const job of await this.db.job.findMany({ where, select: { id: true, kind: true }, orderBy: { id: 'asc' } })) {
      await this.offer(job);
    }
    await this.deleteLeftovers();
  }

  /** An upload that a crash cut off, and the cells that a refusal quotes, belong to nobody whom an erasure could reach. */
  private async deleteLeftovers(): Promise<void> {
    const expired = { lt: new Date(Date.now() - LEFTOVER_LIFETIME_MS) };
    await this.db.upload.deleteMany({ where: { import: null, touchedAt: expired } });
    await this.db.job.updateMany({
      where: {
        kind: 'import',
        status: 'failed',
        problem: { not: Prisma.DbNull },
        finishedAt: expired,
      },
      data: { problem: Prisma.DbNull },
    });
  }
}
