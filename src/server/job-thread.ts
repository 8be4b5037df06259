// The entry of a worker thread. It loads no Nest application, so it starts quickly.
import { workerData } from 'node:worker_threads';
import type { SandboxedJob } from 'bullmq';
import type { JobKind } from '../generated/prisma/enums.js';
import { runJob } from '../modules/analyses/run.job.js';
import { extractionJob } from '../modules/features/extract.job.js';
import { importJob } from '../modules/imports/import.job.js';
import { closingJob } from '../modules/retention/closing.job.js';
import { erasureJob } from '../modules/withdrawals/erasure.job.js';
import { scrubJob } from '../modules/withdrawals/scrub.job.js';
import { Database } from '../platform/database/database.js';
import { toProblem } from '../platform/errors/problem.js';
import { attemptJob, type JobHandler } from '../platform/jobs/job-runner.js';
import { Vault } from '../platform/vault.js';

const HANDLERS: Record<JobKind, JobHandler> = {
  import: importJob,
  extraction: extractionJob,
  run: runJob,
  erasure: erasureJob,
  closing: closingJob,
  scrub: scrubJob,
};

const { databaseUrl, identityKey } = workerData as { databaseUrl: string; identityKey: string };
const vault = new Vault(identityKey);

/** One for the job's transaction, one to read its upload, and one for progress. */
const db = new Database(databaseUrl, 3);

/** Never throws, since the queue would keep the error's text. */
export default async function work({ id, name }: SandboxedJob): Promise<void> {
  await attemptJob(db, vault, id, HANDLERS[name as JobKind]).catch(toProblem);
}
