import { v7 as uuid } from 'uuid';
import type { Actor } from './auth/caller.js';
import type { Transaction } from './database/database.js';

export type AuditAction = `${string}.${string}`;

/**
 * Records a deed in the transaction that does it. The log outlives an erasure, so `subjectId` is one of our ids and
 * `details` holds counts and our own words: never a code, a file name or a value.
 */
export async function audit(
  tx: Transaction,
  { accountId, studyId }: Actor,
  action: AuditAction,
  subjectId: string | null,
  details: Record<string, number | string> = {},
): Promise<void> {
  await tx.auditEntry.createMany({ data: [{ id: uuid(), accountId, studyId, action, subjectId, details }] });
}
