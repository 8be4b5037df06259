import { Prisma, type Scheme } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { measureAgreement } from '../../science/agreement/agreement.js';
import { ADJUDICATOR } from '../../science/agreement/gold.js';
import type { Rating } from '../../science/agreement/types.js';
import type { Agreement } from './agreement.dto.js';

/** Adjudications are no part of it. A round's is over its own last answers, which a later round does not change. */
export async function agreementOf(
  tx: Transaction,
  { id, values, ordered }: Scheme,
  roundId?: string,
): Promise<Agreement> {
  const labels = roundId
    ? Prisma.sql`
        SELECT DISTINCT ON (given.id) given.*, j.value FROM "Assignment" given JOIN "Judgement" j ON j."assignmentId" = given.id
        WHERE given."roundId" = ${roundId}::uuid AND given.status = 'labelled' ORDER BY given.id, j.id DESC`
    : Prisma.sql`SELECT * FROM "Label" WHERE "schemeId" = ${id}::uuid`;
  const ratings = await tx.$queryRaw<Rating[]>`
    SELECT l."recordingId" || l.part AS item, t.name AS task, a.name AS annotator, l.value
    FROM (${labels}) l
    JOIN "Annotator" a ON a.id = l."annotatorId" AND a.name <> ${ADJUDICATOR}
    JOIN "Recording" r ON r.id = l."recordingId"
    JOIN "Task" t ON t.id = r."taskId"
    JOIN "Participant" p ON p.id = l."participantId"
    WHERE p."consentStatus" = 'given' AND (p.pilot IS NOT TRUE OR ${roundId !== undefined})`;
  // A round may have a value that its scheme has since dropped.
  const listed =
    values.length > 0 ? [...new Set([...values, ...(roundId ? ratings.map(({ value }) => value) : [])])] : undefined;
  return measureAgreement(ratings, { ordered, values: listed });
}
