import { v7 as uuid } from 'uuid';
import type { Actor } from './auth/caller.js';
import type { Transaction } from './database/database.js';

export type AuditAction = `${string}.${string}`;

/**
 * Records a deed in the transaction that does it, once for each subject. The log outlives an erasure, so a subject is
 * one of our ids and `details` holds counts and our own words: never a code, a file name or a value.
 */
export async function audit(
  tx: Transaction,
  { accountId, holder, studyId }: Actor,
  action: AuditAction,
  subjectIds: string | string[] | null,
  details: Record<string, number | string> = {},
): Promise<void> {
  const entry = { accountId, holder, studyId, action, details };
  await tx.auditEntry.createMany({
    data: [subjectIds].flat().map((subjectId) => ({ ...entry, id: uuid(), subjectId })),
  });
}
