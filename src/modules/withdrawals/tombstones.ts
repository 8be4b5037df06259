import type { Transaction } from '../../platform/database/database.js';
import { digestOf } from '../../platform/hash.js';

export function tombstoneOf(studyId: string, code: string): { studyId: string; codeHash: string } {
  return { studyId, codeHash: digestOf(studyId, code) };
}

/** The withdrawals of those of these codes that have one. */
export async function withdrawnAmong(
  tx: Transaction,
  studyId: string,
  codes: string[],
): Promise<Map<string, Tombstone>> {
  const select = { id: true, codeHash: true, participantId: true };
  const byHash = new Map(
    (await tx.withdrawal.findMany({ where: { studyId }, select })).map((row) => [row.codeHash, row]),
  );
  if (byHash.size === 0) return new Map();
  return new Map(
    codes.flatMap((code) => {
      const tombstone = byHash.get(tombstoneOf(studyId, code).codeHash);
      return tombstone ? [[code, tombstone] as const] : [];
    }),
  );
}

export interface Tombstone {
  id: string;
  /** Null once they are erased. */
  participantId: string | null;
}
