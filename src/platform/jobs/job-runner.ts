import type { Job } from '../../generated/prisma/client.js';
import { asJson, type Database, type Transaction } from '../database/database.js';
import { Problem, toProblem } from '../errors/problem.js';
import type { Vault } from '../vault.js';
import { UNFINISHED } from './job-state.js';

const MAX_ATTEMPTS = 8;
const PROGRESS_INTERVAL_MS = 200;

export type ReportProgress = (stage: string, share: number) => Promise<void>;

export interface JobContext {
  db: Database;
  vault: Vault;
  job: Job;
  report: ReportProgress;
}

export interface JobHandler {
  /** Must be safe to run twice, and to be killed at any point. */
  run(context: JobContext): Promise<void>;
  /** Cleans up, in the transaction that marks the job as failed. */
  abandon?(tx: Transaction, job: Job, vault: Vault, problem: Problem): Promise<void>;
  /** Whether `abandon` stores the reason itself, since it could quote a name. */
  sealsProblem?: true;
}

/** One attempt at a job. A refusal is final; after any other error the job stays unfinished, and is offered again. */
export async function attemptJob(db: Database, vault: Vault, id: string, handler: JobHandler): Promise<void> {
  const [job] = await db.job.updateManyAndReturn({
    where: { id, status: { in: UNFINISHED } },
    data: { status: 'running', attempts: { increment: 1 } },
  });
  if (!job) return;
  try {
    if (job.attempts > MAX_ATTEMPTS) {
      throw new Problem('internal', `The job did not survive ${MAX_ATTEMPTS} attempts. See the worker's log.`);
    }
    await handler.run({ db, vault, job, report: progressReporter(db, id) });
    await db.job.update({
      where: { id },
      data: { status: 'succeeded', stage: 'done', progress: 1, finishedAt: new Date() },
    });
  } catch (error) {
    const problem = toProblem(error);
    if (problem.isRefusal || job.attempts >= MAX_ATTEMPTS) await fail(db, vault, job, handler, problem);
  }
}

async function fail(db: Database, vault: Vault, job: Job, handler: JobHandler, problem: Problem): Promise<void> {
  const { code, message, places } = problem;
  const reason = handler.sealsProblem ? undefined : asJson({ message, places });
  await db.$transaction(async (tx) => {
    await handler.abandon?.(tx, job, vault, problem);
    await tx.job.update({
      where: { id: job.id },
      data: { status: 'failed', problemCode: code, problem: reason, finishedAt: new Date() },
    });
  });
}

function progressReporter(db: Database, id: string): ReportProgress {
  let last = { stage: '', atMs: 0 };
  return async (stage, progress) => {
    if (stage === last.stage && Date.now() - last.atMs < PROGRESS_INTERVAL_MS) return;
    last = { stage, atMs: Date.now() };
    await db.job.updateMany({ where: { id }, data: { stage, progress } });
  };
}
