import type { Prisma } from '../../../generated/prisma/client.js';
import { list, type ListedRows } from '../../../platform/database/listings.js';
import type { ParticipantRow } from '../../../science/formats/rows.js';
import { scopesInStudy, withdrawnAmong } from '../../participants/consent.js';
import type { ImportContext } from './import-context.js';
import { SKIPPED_WITHDRAWN } from './recording-resolver.js';
import { supply } from './supply.js';

export async function importParticipants(context: ImportContext): Promise<number> {
  const { tx, studyId, importId, findings, mapping } = context;
  const all = await context.readUnique('participants', (row) => [row.participant]);
  const withdrawn = await withdrawnAmong(
    tx,
    studyId,
    all.map((row) => row.participant),
  );
  withdrawn.forEach(() => findings.warn(SKIPPED_WITHDRAWN));
  const rows = all.filter((row) => !withdrawn.has(row.participant));

  const listed = await list(
    tx,
    'Participant',
    importId,
    rows.map((row) => ({ studyId, code: row.participant })),
  );
  const byCode = new Map(listed.map((participant) => [participant.code, participant]));
  const pairs = rows.map((row): [ListedRows['Participant'], ParticipantRow] => [
    byCode.get(row.participant) as ListedRows['Participant'],
    row,
  ]);
  await supply(context, 'Participant', pairs);

  const scopesHeld = await scopesInStudy(tx, studyId);
  const consents: Prisma.ConsentCreateManyInput[] = [];
  for (const [{ id: participantId }, { consented, line }] of pairs) {
    const hasConsent = Boolean(scopesHeld.get(participantId)?.size);
    if (consented === false && hasConsent) {
      const message = 'This is not a yes, but a consent is on record. Withdraw the participant, or correct the cell.';
      context.refuse('overlapping-import', { line, column: 'consent', message });
    } else if (consented !== false && mapping.consent) {
      consents.push({ ...mapping.consent, participantId, importId });
    } else if (!hasConsent) {
      findings.warn('A participant has no consent on record, so no data of theirs is taken or used.', line);
    }
  }
  await tx.consent.createMany({ data: consents });
  return rows.length;
}
