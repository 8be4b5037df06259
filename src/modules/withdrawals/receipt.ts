import { Prisma } from '../../generated/prisma/client.js';
import { quoted } from '../../platform/database/bulk.js';
import type { Transaction } from '../../platform/database/database.js';
import { ERASED_FILE_NAME } from '../imports/mentions.js';
import { ERASURE_RULES } from './erasure-rules.js';
import type { Export, Receipt, SourceFile } from './withdrawals.dto.js';

/** What erasing a participant would remove, and what lies beyond its reach. */
export async function drawUpReceipt(
  tx: Transaction,
  studyId: string,
  participantId: string,
  code: string,
): Promise<Receipt> {
  const erased: Record<string, number> = {};
  for (const [table, rule] of Object.entries(ERASURE_RULES)) {
    if (!('erased' in rule)) continue;
    const [{ count }] = await tx.$queryRaw<{ count: number }[]>`
      SELECT count(*)::int FROM ${quoted(table)}
      WHERE ${quoted(table === 'Participant' ? 'id' : 'participantId')} = ${participantId}::uuid`;
    erased[rule.erased] = count;
  }
  const sourceFiles = await tx.$queryRaw<SourceFile[]>`
    SELECT i.id AS "importId", i."fileName", i.sha256, i.mapping ->> 'holds' AS holds, i."createdAt" AS "uploadedAt",
      m."firstLine", NOT EXISTS (SELECT 1 FROM "Mention" WHERE "importId" = i.id AND "participantId" <> ${participantId}::uuid) AS own
    FROM "Import" i LEFT JOIN "Mention" m ON m."importId" = i.id AND m."participantId" = ${participantId}::uuid
    WHERE i."studyId" = ${studyId}
      AND (m."importId" IS NOT NULL OR (i.status = 'refused' AND i.mapping #>> '{constants,participant}' = ${code}))
    ORDER BY i.id`;
  const refusedFiles = await tx.import.count({ where: { studyId, status: 'refused' } });
  return { erased, sourceFiles, refusedFiles, exports: await exportsOf(tx, studyId, participantId) };
}

/** Gives a stored receipt the names that its files still have. */
export async function withFileNames(tx: Transaction, receipt: Receipt): Promise<Receipt> {
  const named = await tx.import.findMany({
    where: { id: { in: receipt.sourceFiles.map(({ importId }) => importId) }, fileName: { not: ERASED_FILE_NAME } },
    select: { id: true, fileName: true },
  });
  const nameOf = new Map(named.map(({ id, fileName }) => [id, fileName]));
  return {
    ...receipt,
    sourceFiles: receipt.sourceFiles.map((file) => ({ ...file, fileName: nameOf.get(file.importId) ?? null })),
  };
}

/** With a participant, only those that can hold their data. Ids rise with time, so theirs dates their registration. */
export function exportsOf(tx: Transaction, studyId: string, participantId?: string): Promise<Export[]> {
  const mayHoldThem = participantId
    ? Prisma.sql`AND e.id > ${participantId}::uuid AND coalesce(e."subjectId", ${participantId}) = ${participantId}`
    : Prisma.empty;
  return tx.$queryRaw`
    SELECT e.details ->> 'table' AS what, a.name AS "by", count(*)::int AS times, max(e.at) AS "lastAt"
    FROM "AuditEntry" e JOIN "Account" a ON a.id = e."accountId"
    WHERE e."studyId" = ${studyId} AND e.action = 'study.export' ${mayHoldThem}
    GROUP BY 1, a.id ORDER BY 1, 2`;
}
