import type { Prisma } from '../../generated/prisma/client.js';
import { audit, type AuditAction } from '../../platform/audit.js';
import type { InStudy } from '../../platform/auth/caller.js';
import { markChanged, type Transaction } from '../../platform/database/database.js';
import { digestOf } from '../../platform/hash.js';

/**
 * Stores some of a study's settings under `holdStudy`, and says whether they differed. The same again changes nothing,
 * so that sending a study folder twice trains nothing twice.
 */
export async function changeSettings(
  tx: Transaction,
  actor: InStudy,
  action: AuditAction,
  settings: Prisma.StudyUpdateManyMutationInput,
): Promise<boolean> {
  const where = { id: actor.studyId };
  const before = await tx.study.findUniqueOrThrow({ where });
  if (digestOf(before) === digestOf(await tx.study.update({ where, data: settings }))) return false;
  await markChanged(tx, actor.studyId);
  await audit(tx, actor, action, null);
  return true;
}
