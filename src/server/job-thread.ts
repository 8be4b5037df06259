// The entry of a worker thread. It loads no Nest application, so it starts quickly.
import { workerData } from 'node:worker_threads';
import type { SandboxedJob } from 'bullmq';
import type { JobKind } from '../generated/prisma/enums.js';
import { Database } from '../platform/database/database.js';
import { toProblem } from '../platform/errors/problem.js';
import { attemptJob, type JobHandler } from '../platform/jobs/job-runner.js';
import { Vault } from '../platform/vault.js';

/** A thread loads only the code of the jobs that it gets. */
const HANDLERS: Record<JobKind, () => Promise<JobHandler>> = {
  import: async () => (await import('../modules/imports/import.job.js')).importJob,
  extraction: async () => (await import('../modules/features/extract.job.js')).extractionJob,
  run: async () => (await import('../modules/analyses/run.job.js')).runJob,
  erasure: async () => (await import('../modules/withdrawals/erasure.job.js')).erasureJob,
  closing: async () => (await import('../modules/retention/closing.job.js')).closingJob,
  scrub: async () => (await import('../modules/withdrawals/scrub.job.js')).scrubJob,
};

const { databaseUrl, identityKey } = workerData as { databaseUrl: string; identityKey: string };
const vault = new Vault(identityKey);

/** One for the job's transaction, one to read its upload, and one for progress. */
const db = new Database(databaseUrl, 3);

/** Never throws, since the queue would keep the error's text. */
export default async function work({ id, name }: SandboxedJob): Promise<void> {
  await attemptJob(db, vault, id, await HANDLERS[name as JobKind]()).catch(toProblem);
}
