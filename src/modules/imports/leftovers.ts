import { Prisma } from '../../generated/prisma/client.js';
import type { Database, Transaction } from '../../platform/database/database.js';
import { WITHOUT_NAMES } from './mentions.js';

const LIFETIME_MS = 15 * 60 * 1000;

/** An upload that a crash cut off, and the cells that a refusal or a dry run quotes, belong to nobody in the study. */
export async function deleteLeftovers(db: Database): Promise<void> {
  const expired = { lt: new Date(Date.now() - LIFETIME_MS) };
  await db.upload.deleteMany({ where: { import: null, touchedAt: expired } });
  await forgetQuotedCells(db, { kind: 'import', finishedAt: expired });
}

/** Deletes these jobs' reasons for failure, the names of the files that they refused, and the dry runs among them. */
export async function forgetQuotedCells(tx: Transaction, jobs: Prisma.JobWhereInput): Promise<void> {
  await tx.job.deleteMany({ where: { ...jobs, import: { dryRun: true, status: { not: 'pending' } } } });
  const refused = await tx.import.findMany({
    where: { job: jobs, status: 'refused', sealedFaults: { not: null } },
    select: { id: true },
  });
  await tx.$executeRaw`
    UPDATE "Import" SET ${WITHOUT_NAMES}, "sealedFaults" = NULL WHERE id = ANY(${refused.map(({ id }) => id)}::uuid[])`;
  await tx.job.updateMany({
    where: { ...jobs, status: 'failed', problem: { not: Prisma.DbNull } },
    data: { problem: Prisma.DbNull },
  });
}
