import type { Job as JobRow } from '../../generated/prisma/client.js';
import { JobStatus } from '../../generated/prisma/enums.js';
import { Arguments, Choice, Id, Integer, Nested, Output, Real, Text } from '../api/fields.js';
import { ProblemDetails, toDetails } from '../errors/problem.dto.js';
import { problemOf } from './job-state.js';

@Output('Long work, and how far it has come.')
export class Job {
  @Id("The job's id.") id!: string;
  @Choice(Object.values(JobStatus), 'Where it stands.') status!: JobStatus;
  @Text('What it is doing, in words.') stage!: string;
  @Real('The share of this stage that is done, from 0 to 1. In a run, of all its fitting.') progress!: number;
  @Integer('About how many seconds it still needs, where that can be told.', { optional: true })
  remainingS!: number | null;
  @Nested(() => ProblemDetails, 'Why it failed.', { optional: true }) problem!: ProblemDetails | null;
}

@Arguments()
export class Wait {
  @Integer('How many seconds to wait for the job before answering without its result.', { optional: true, max: 300 })
  waitS: number = 30;
}

export function toJob(row: JobRow): Job {
  const problem = problemOf(row);
  const { id, status, stage, progress } = row;
  return { id, status, stage, progress, remainingS: null, problem: problem && toDetails(problem) };
}
