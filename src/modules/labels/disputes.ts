import { Prisma } from '../../generated/prisma/client.js';
import { toPage } from '../../platform/api/pages.js';
import type { Transaction } from '../../platform/database/database.js';
import { ADJUDICATOR } from '../../science/agreement/gold.js';
import { countedLabels } from './counted-labels.js';
import { Dispute, DisputeFilter, DisputePage } from './labels.dto.js';

interface DisputeRow extends Dispute {
  id: string;
}

/** A page of the items on which annotators differ. Each goes by the id of its first label. */
export async function readDisputes(
  tx: Transaction,
  schemeId: string,
  filter: DisputeFilter,
  withNotes: boolean,
): Promise<DisputePage> {
  const { roundId, settled = null, after = '', limit } = filter;
  const verdict = Prisma.sql`jsonb_build_object('value', l.value, 'confidence', l.confidence, 'note', CASE WHEN ${withNotes} THEN l.note END)`;
  const rows = await tx.$queryRaw<DisputeRow[]>`
    SELECT item.id, item."recordingId", task, item."startMs", item."endMs", s.name AS stimulus, item.aoi, labels, adjudication
    FROM (
      SELECT min(id::text) AS id, "recordingId", task, part, "startMs", "endMs", "stimulusId", aoi,
        jsonb_agg(${verdict} ORDER BY value, confidence, note) AS labels
      FROM (${countedLabels(schemeId, roundId)}) l
      GROUP BY "recordingId", task, part, "startMs", "endMs", "stimulusId", aoi
      HAVING min(value) <> max(value) AND min(id::text) > ${after}
    ) item
    LEFT JOIN "Stimulus" s ON s.id = item."stimulusId"
    LEFT JOIN LATERAL (
      SELECT ${verdict} AS adjudication FROM "Label" l JOIN "Annotator" a ON a.id = l."annotatorId" AND a.name = ${ADJUDICATOR}
      WHERE (l."recordingId", l."schemeId", l.part) = (item."recordingId", ${schemeId}::uuid, item.part)
    ) settling ON true
    WHERE ${settled}::boolean IS NULL OR (adjudication IS NOT NULL) = ${settled}::boolean
    ORDER BY 1 LIMIT ${limit + 1}`;
  return toPage(filter, rows, ({ recordingId, task, startMs, endMs, stimulus, aoi, labels, adjudication }) => ({
    ...{ recordingId, task, startMs, endMs, stimulus, aoi },
    labels,
    adjudication,
  }));
}
