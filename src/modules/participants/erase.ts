import { Prisma } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { inBatches } from '../../science/collections.js';

/** The name of an import whose file was one participant's own, once they have withdrawn. */
export const ERASED_FILE_NAME = '(withdrawn)';

/** Erases all that a study holds under a code. Returns how many models were retired. */
export async function eraseParticipant(tx: Transaction, studyId: string, id: string, code: string): Promise<number> {
  const modelsRetired = await forgetDerivedData(tx, studyId, [id]);
  await tx.participant.delete({ where: { id } });
  await forgetOwnFiles(tx, studyId, code);
  // The reason for a failure may quote anyone's values.
  await tx.job.updateMany({ where: { studyId, status: 'failed' }, data: { problem: Prisma.DbNull } });
  return modelsRetired;
}

/** A file of one participant carries their code in its mapping, and often in its name. */
export async function forgetOwnFiles(tx: Transaction, studyId: string, code: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Import" SET "fileName" = ${ERASED_FILE_NAME}, mapping = mapping - 'constants', rows = NULL
    WHERE "studyId" = ${studyId} AND status <> 'pending' AND mapping #>> '{constants,participant}' = ${code}`;
}

/**
 * Removes what was learned from these participants: their rows in runs, their features and predictions, and the
 * parameters of every model trained on them. Runs keep their overall scores. Returns how many models were retired.
 */
export async function forgetDerivedData(tx: Transaction, studyId: string, participantIds: string[]): Promise<number> {
  let retired = 0;
  for (const ids of inBatches(participantIds, 5000)) {
    // A prediction locks its recording before its own row, and the same order here rules out a deadlock.
    await tx.$executeRaw`SELECT 1 FROM "Recording" WHERE "participantId" = ANY(${ids}::uuid[]) FOR UPDATE`;
    await tx.study.update({ where: { id: studyId }, data: { erasures: { increment: 1 } } });
    const where = { participantId: { in: ids } };
    const { count } = await tx.model.updateMany({
      where: { retiredAt: null, run: { rows: { some: where } } },
      data: { retiredAt: new Date(), parameters: Prisma.DbNull },
    });
    retired += count;
    await tx.runRow.deleteMany({ where });
    await tx.featureRow.deleteMany({ where });
    await tx.prediction.deleteMany({ where });
  }
  return retired;
}
