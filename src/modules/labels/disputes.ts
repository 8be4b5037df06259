import { toPage } from '../../platform/api/pages.js';
import type { Transaction } from '../../platform/database/database.js';
import { ADJUDICATOR } from '../../science/agreement/gold.js';
import { AnonymousLabel, Dispute, DisputeFilter, DisputePage } from './labels.dto.js';

interface DisputeRow extends Omit<Dispute, 'labels' | 'adjudication'> {
  id: string;
  given: (AnonymousLabel & { settles: boolean })[];
}

/** A page of the items on which annotators differ. Each goes by the id of its first label. */
export async function readDisputes(
  tx: Transaction,
  schemeId: string,
  filter: DisputeFilter,
  withNotes: boolean,
): Promise<DisputePage> {
  const { roundId = null, settled = null, after = '', limit } = filter;
  const rows = await tx.$queryRaw<DisputeRow[]>`
    SELECT min(l.id::text) FILTER (WHERE a.name <> ${ADJUDICATOR}) AS id, l."recordingId", t.name AS task, l."startMs", l."endMs", s.name AS stimulus, l.aoi,
      jsonb_agg(
        jsonb_build_object('value', l.value, 'note', l.note, 'confidence', l.confidence, 'settles', a.name = ${ADJUDICATOR})
        ORDER BY l.value, l.confidence, l.note
      ) AS given
    FROM "Label" l
    JOIN "Annotator" a ON a.id = l."annotatorId"
    JOIN "Participant" p ON p.id = l."participantId" AND p."consentStatus" = 'given'
    JOIN "Recording" r ON r.id = l."recordingId" JOIN "Task" t ON t.id = r."taskId"
    LEFT JOIN "Stimulus" s ON s.id = l."stimulusId"
    WHERE l."schemeId" = ${schemeId}::uuid AND (${roundId}::uuid IS NULL OR EXISTS (
      SELECT 1 FROM "Assignment" WHERE "recordingId" = l."recordingId" AND "roundId" = ${roundId}::uuid AND part = l.part
    ))
    GROUP BY l."recordingId", t.name, l."startMs", l."endMs", s.name, l.aoi
    HAVING count(DISTINCT l.value) FILTER (WHERE a.name <> ${ADJUDICATOR}) > 1
      AND (${settled}::boolean IS NULL OR bool_or(a.name = ${ADJUDICATOR}) = ${settled}::boolean)
      AND min(l.id::text) FILTER (WHERE a.name <> ${ADJUDICATOR}) > ${after}
    ORDER BY 1 LIMIT ${limit + 1}`;
  const shown = ({ value, note, confidence }: AnonymousLabel): AnonymousLabel => ({
    value,
    confidence,
    note: withNotes ? note : null,
  });
  return toPage(filter, rows, ({ recordingId, task, startMs, endMs, stimulus, aoi, given }) => ({
    ...{ recordingId, task, startMs, endMs, stimulus, aoi },
    labels: given.filter(({ settles }) => !settles).map(shown),
    adjudication:
      given
        .filter(({ settles }) => settles)
        .map(shown)
        .at(0) ?? null,
  }));
}
