import type { Job } from '../../generated/prisma/client.js';
import type { JobStatus } from '../../generated/prisma/enums.js';
import type { Place } from '../../science/input-error.js';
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
