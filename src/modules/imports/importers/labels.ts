import { v7 as uuid } from 'uuid';
import type { Label, Scheme } from '../../../generated/prisma/client.js';
import { insertNew, recordset } from '../../../platform/database/bulk.js';
import type { Listings } from '../../../platform/database/listings.js';
import { ADJUDICATOR } from '../../../science/agreement/gold.js';
import { unguarded } from '../../../science/exports/csv.js';
import type { LabelRow } from '../../../science/formats/rows.js';
import { AnnotatorColumns } from '../../../science/formats/tables/annotator-columns.js';
import { canonicalName } from '../../../science/names.js';
import { markGoldChanged } from '../../labels/gold.js';
import { partKey } from '../../labels/label-part.js';
import { describeValues, saveScheme, valueSpeller } from '../../schemes/scheme-rules.js';
import type { ImportContext } from './import-context.js';
import { RecordingResolver } from './recording-resolver.js';

type LabelOnLine = Label & { line: number };

export async function importLabels(context: ImportContext): Promise<number> {
  const { tx, importId } = context;
  const scheme = await schemeOf(context);
  const spell = await valueSpeller(tx, scheme);
  const resolver = new RecordingResolver(context);
  const columns = new AnnotatorColumns();
  let stored = 0;

  for await (const batch of context.read('labels')) {
    for (const row of batch) if (canonicalName(row.annotator) === ADJUDICATOR) row.annotator = ADJUDICATOR;
    if (scheme.values.length === 0 && !context.mapping.annotators) columns.observe(batch);
    const resolved = await resolver.resolve(batch);
    const rows = resolved.map(([, row]) => row);
    const annotatorIds = await annotatorsOf(context, rows);
    const stimulusIds = await stimuliOfAois(context, rows);
    const labels: LabelOnLine[] = [];
    for (const [{ id: recordingId, participantId, listings }, row] of resolved) {
      const { line, startMs, endMs, aoi, confidence } = row;
      const [value, note] = [spell(unguarded(row.value)), row.note && unguarded(row.note)];
      const stimulusId = aoi === null ? null : stimulusIds.get(`${row.stimulus}\0${aoi}`);
      if (value === undefined) {
        context.refuse('value-not-in-scheme', { line, value: row.value, message: describeValues(scheme) });
      } else if (stimulusId === undefined) {
        context.findings.fault({ line, value: aoi ?? '', message: `Stimulus "${row.stimulus}" has no such AOI.` });
      } else {
        if (Object.keys(listings as Listings).length === 1) context.findings.warn(NO_DATA, line);
        const part = { startMs, endMs, stimulusId, aoi };
        const ids = {
          id: uuid(),
          schemeId: scheme.id,
          annotatorId: annotatorIds.get(row.annotator) as string,
          importId,
        };
        labels.push({
          ...ids,
          ...part,
          part: partKey(part),
          recordingId,
          participantId,
          value,
          note,
          confidence,
          line,
        });
      }
    }
    const inserted = await insertNew(tx, 'Label', labels);
    await reportDoubles(
      context,
      labels.filter((label) => !inserted.has(label.id)),
    );
    stored += inserted.size;
  }
  columns.refuseStray();
  await markGoldChanged(tx, { id: scheme.id });
  return stored;
}

const NO_DATA = 'A label is for a recording that no other table names. Check the spelling of its task.';

function schemeOf({ tx, studyId, mapping: { scheme = '', values, ordered } }: ImportContext): Promise<Scheme> {
  return saveScheme(tx, studyId, { name: scheme, values, ordered });
}

async function annotatorsOf({ tx, studyId }: ImportContext, rows: LabelRow[]): Promise<Map<string, string>> {
  const names = [...new Set(rows.map((row) => row.annotator))];
  await tx.annotator.createMany({ data: names.map((name) => ({ studyId, name })), skipDuplicates: true });
  const annotators = await tx.annotator.findMany({ where: { studyId, name: { in: names } } });
  return new Map(annotators.map(({ name, id }) => [name, id]));
}

/** The id of the stimulus of each AOI that these rows name and that exists, by the names of both. */
async function stimuliOfAois({ tx, studyId }: ImportContext, rows: LabelRow[]): Promise<Map<string, string>> {
  const wanted = rows.filter((row) => row.aoi !== null).map(({ stimulus, aoi }) => ({ stimulus, aoi }));
  const found = await tx.$queryRaw<{ id: string; stimulus: string; aoi: string }[]>`
    SELECT s.id, wanted.* FROM jsonb_to_recordset(${JSON.stringify(wanted)}::jsonb) AS wanted (stimulus text, aoi text)
    JOIN "Stimulus" s ON s."studyId" = ${studyId} AND s.name = wanted.stimulus
    JOIN "Aoi" a ON a."stimulusId" = s.id AND a.name = wanted.aoi`;
  return new Map(found.map(({ id, stimulus, aoi }) => [`${stimulus}\0${aoi}`, id]));
}

/** For labels whose annotator had labelled the item already: in this file, in another, or through the API. */
async function reportDoubles(context: ImportContext, doubles: LabelOnLine[]): Promise<void> {
  if (doubles.length === 0) return;
  const earlier = await context.tx.$queryRaw<Pick<Label, 'id' | 'value' | 'importId'>[]>`
    SELECT given.id, stored.value, stored."importId"
    FROM ${recordset('Label', doubles)} AS given JOIN "Label" stored USING ("recordingId", "schemeId", part, "annotatorId")`;
  const earlierOf = new Map(earlier.map((label) => [label.id, label]));
  for (const { id, line, value } of doubles) {
    const { importId, value: earlierValue } = earlierOf.get(id) as Label;
    if (importId !== null && importId !== context.importId) {
      const message = `Import ${importId} has this annotator's label for this item. Replace or delete that import.`;
      context.refuse('overlapping-import', { line, message });
    } else if (value === earlierValue) {
      context.findings.warn('A label that repeats an earlier one was left out.', line);
    } else {
      const where = importId ? 'on an earlier line' : 'through the API';
      const message = `This annotator gave this item "${earlierValue}" ${where}.`;
      context.refuse(importId ? 'invalid-rows' : 'overlapping-import', { line, value, message });
    }
  }
}
