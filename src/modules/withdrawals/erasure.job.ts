import type { Job as JobRow, Withdrawal as WithdrawalRow } from '../../generated/prisma/client.js';
import { audit } from '../../platform/audit.js';
import type { InStudy } from '../../platform/auth/caller.js';
import { asJson, type Database, holdStudy, type Transaction } from '../../platform/database/database.js';
import type { JobHandler } from '../../platform/jobs/job-runner.js';
import { createJob } from '../../platform/jobs/job-state.js';
import { ERASURE_RULES } from './erasure-rules.js';
import { drawUpReceipt } from './receipt.js';
import { askForScrub } from './scrub.job.js';

export const erasureJob: JobHandler = {
  run: ({ db, job }) =>
    holdStudy(db, job.studyId, async (tx) => {
      const withdrawal = await tx.withdrawal.findUnique({ where: { jobId: job.id } });
      if (withdrawal) await erase(tx, job, withdrawal);
    }),
};

/** The second half of a withdrawal, under `holdStudy`. */
export async function erase(tx: Transaction, actor: InStudy, { id, participantId }: WithdrawalRow): Promise<void> {
  if (participantId === null) return;
  const { studyId, code } = await tx.participant.findUniqueOrThrow({ where: { id: participantId } });
  const { sourceFiles, ...rest } = await drawUpReceipt(tx, studyId, participantId, code);
  const ownFileIds = sourceFiles.filter(({ own }) => own).map(({ importId }) => importId);

  await tx.participant.delete({ where: { id: participantId } });
  for (const rule of Object.values(ERASURE_RULES)) {
    if ('cleared' in rule) await rule.cleared(tx, { studyId, code, ownFileIds });
  }

  // The names stay with the imports, where a later erasure can reach them.
  const receipt = { ...rest, sourceFiles: sourceFiles.map((file) => ({ ...file, fileName: null })) };
  await tx.withdrawal.update({ where: { id }, data: { erasedAt: new Date(), receipt: asJson(receipt) } });
  await audit(tx, actor, 'withdrawal.erase', id, receipt.erased);
  await askForScrub(tx, actor);
}

/** Has the erasure start now. One that failed for good is tried anew. */
export async function startErasure(tx: Transaction, actor: InStudy, id: string): Promise<JobRow | null> {
  await tx.$executeRaw`SELECT 1 FROM "Withdrawal" WHERE id = ${id}::uuid FOR UPDATE`;
  const withdrawal = await tx.withdrawal.findUnique({ where: { id }, include: { job: true } });
  if (!withdrawal || withdrawal.erasedAt) return null;
  if (withdrawal.job && withdrawal.job.status !== 'failed') return withdrawal.job;
  const job = await createJob(tx, actor, 'erasure');
  await tx.withdrawal.update({ where: { id }, data: { jobId: job.id, eraseAt: new Date() } });
  await audit(tx, actor, 'withdrawal.confirm', id);
  return job;
}

const RETRY_AFTER_MS = 60 * 60 * 1000;

export async function eraseWhenDue(db: Database): Promise<void> {
  const gaveUp = { status: 'failed', finishedAt: { lt: new Date(Date.now() - RETRY_AFTER_MS) } } as const;
  const due = await db.withdrawal.findMany({
    where: { erasedAt: null, eraseAt: { lte: new Date() }, OR: [{ jobId: null }, { job: gaveUp }] },
  });
  for (const { id, studyId } of due) await db.$transaction((tx) => startErasure(tx, { accountId: null, studyId }, id));
}
