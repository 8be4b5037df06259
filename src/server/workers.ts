import { createPostgresBackend, Worker } from 'bullmq';
import type { JobKind } from '../generated/prisma/enums.js';
import { logQueueError } from '../platform/jobs/job-queue.js';
import type { Lifetime } from './lifetime.js';

/** A queue for each kind, so that a long run holds up no upload. */
const THREADS: Record<JobKind, number> = { import: 2, extraction: 1, run: 2 };

/** Starts working on jobs, off the event loop. Stopping gives running jobs 30 s; any that is cut off is run again. */
export async function startWorkers(lifetime: Lifetime, databaseUrl: string): Promise<void> {
  const workers = Object.entries(THREADS).map(([kind, concurrency]) => {
    const options = {
      connection: { connectionString: databaseUrl, max: 2 },
      concurrency,
      // A dead worker's job is taken over soon after its lock of 30 s has run out.
      stalledInterval: 5000,
      useWorkerThreads: true,
      // BullMQ would pass on Node's own flags, and a thread refuses to start with one such as --max-old-space-size.
      workerThreadsOptions: { workerData: { databaseUrl }, execArgv: [] },
    };
    const worker = new Worker(kind, new URL('job-thread.js', import.meta.url), options, createPostgresBackend);
    return worker.on('error', logQueueError).on('failed', (_, error) => logQueueError(error));
  });
  lifetime.defer(() => Promise.all(workers.map((worker) => worker.close(true))));
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
}
