import type { JobKind } from '../../generated/prisma/enums.js';
import type { Job } from '../../generated/prisma/client.js';
import type { JobStatus } from '../../generated/prisma/enums.js';
import type { Place } from '../../science/input-error.js';
import type { InStudy } from '../auth/caller.js';
import type { Transaction } from '../database/database.js';
import type { ProblemCode } from '../errors/catalogue.js';
import { Problem } from '../errors/problem.js';

export const UNFINISHED: JobStatus[] = ['queued', 'running'];

export function problemOf(job: Job): Problem | null {
  if (job.problemCode === null) return null;
  const stored = job.problem as { message: string; places: Place[] } | null;
  const message =
    stored?.message ?? "The details could quote participants' data, and have been deleted. Try again to see them.";
  return new Problem(job.problemCode as ProblemCode, message, stored?.places);
}

/** Stores the intent, in the transaction that asks for the work. */
export function createJob(tx: Transaction, { accountId, studyId }: InStudy, kind: JobKind): Promise<Job> {
  return tx.job.create({ data: { studyId, accountId, kind } });
}
