import { Prisma } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { inBatches } from '../../science/collections.js';

/**
 * Removes what was learned from these participants: their rows in runs, their features and predictions, and the
 * parameters of every model trained on them. Runs keep their overall scores. Returns how many models were retired.
 */
export async function forgetDerivedData(tx: Transaction, participantIds: string[]): Promise<number> {
  let retired = 0;
  for (const ids of inBatches(participantIds, 5000)) {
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
