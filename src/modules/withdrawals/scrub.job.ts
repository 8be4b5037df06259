import type { InStudy } from '../../platform/auth/caller.js';
import type { Transaction } from '../../platform/database/database.js';
import { scrubDeletedRows } from '../../platform/database/scrub.js';
import type { JobHandler } from '../../platform/jobs/job-runner.js';
import { createJob } from '../../platform/jobs/job-state.js';
import { ERASURE_RULES } from './erasure-rules.js';

/** Clears what an erasure or a closing deleted out of PostgreSQL's files. */
export const scrubJob: JobHandler = {
  run({ db }) {
    const tables = Object.entries(ERASURE_RULES).filter(([, rule]) => !('kept' in rule));
    return scrubDeletedRows(
      db.url,
      tables.map(([table]) => table),
    );
  },
};

/** One that is waiting does for every study, and outlasts this transaction before it starts. */
export async function askForScrub(tx: Transaction, actor: InStudy): Promise<void> {
  if (!(await tx.job.findFirst({ where: { kind: 'scrub', status: 'queued' } }))) await createJob(tx, actor, 'scrub');
}
