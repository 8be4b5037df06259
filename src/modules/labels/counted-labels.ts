import { Prisma } from '../../generated/prisma/client.js';
import { ADJUDICATOR } from '../../science/agreement/gold.js';

/**
 * The labels that agreement and disputes rest on, adjudications aside. A round's are its own last answers, which a later
 * round does not change. Pilots' count only in a round that asked for them.
 */
export function countedLabels(schemeId: string, roundId?: string): Prisma.Sql {
  const item = Prisma.raw(
    'l.id, l."recordingId", l."participantId", l."annotatorId", l.part, l."startMs", l."endMs", l."stimulusId", l.aoi',
  );
  const given = roundId
    ? Prisma.sql`
        SELECT DISTINCT ON (l.id) ${item}, j.value, j.note, j.confidence
        FROM "Assignment" l JOIN "Judgement" j ON j."assignmentId" = l.id JOIN "Round" r ON r.id = l."roundId"
        WHERE r.id = ${roundId}::uuid AND r."schemeId" = ${schemeId}::uuid AND l.status = 'labelled' ORDER BY l.id, j.id DESC`
    : Prisma.sql`SELECT ${item}, l.value, l.note, l.confidence FROM "Label" l WHERE l."schemeId" = ${schemeId}::uuid`;
  return Prisma.sql`
    SELECT given.*, a.name AS annotator, t.name AS task FROM (${given}) given
    JOIN "Annotator" a ON a.id = given."annotatorId" AND a.name <> ${ADJUDICATOR}
    JOIN "Recording" r ON r.id = given."recordingId"
    JOIN "Task" t ON t.id = r."taskId"
    JOIN "Participant" p ON p.id = given."participantId"
    WHERE p."consentStatus" = 'given' AND (p.pilot IS NOT TRUE OR ${roundId !== undefined})`;
}
