import type { Prisma } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';

/**
 * A file is not kept, so one that would now be read differently can only be marked. It loses its key, which lets it be
 * uploaded again in its own place, and `sightline run` then does so.
 */
export async function markOutdated(tx: Transaction, where: Prisma.ImportWhereInput): Promise<void> {
  await tx.import.updateMany({ where: { ...where, status: 'imported' }, data: { key: null } });
}
