// The entry of a thread that does runs' folds and permutations.
import { getPriority, setPriority } from 'node:os';
import { workerData } from 'node:worker_threads';
import type { SandboxedJob } from 'bullmq';
import { attemptPiece } from '../modules/runs/piece.job.js';
import { Database } from '../platform/database/database.js';
import { toProblem } from '../platform/errors/problem.js';

/** Against a request or an upload on its core, the thread gets about a quarter of the time. */
const NICENESS = 5;

// Elsewhere than on Linux, this would lower the whole process.
if (process.platform === 'linux') setPriority(Math.max(NICENESS, getPriority()));

const db = new Database((workerData as { databaseUrl: string }).databaseUrl, 1);

/** Never throws, since the queue would keep the error's text. */
export default async function work({ id }: SandboxedJob): Promise<void> {
  await attemptPiece(db, id).catch(toProblem);
}
