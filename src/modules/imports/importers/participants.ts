import type { Participant } from '../../../generated/prisma/client.js';
import { list, type Listings } from '../../../platform/database/listings.js';
import { inBatches } from '../../../science/collections.js';
import type { ParticipantRow } from '../../../science/formats/rows.js';
import { tombstoneOf, withdrawnAmong } from '../../participants/consent.js';
import { forgetDerivedData } from '../../participants/erase.js';
import type { ImportContext } from './import-context.js';
import { SKIPPED_WITHDRAWN } from './recording-resolver.js';
import { supply } from './supply.js';

export async function importParticipants(context: ImportContext): Promise<number> {
  const { tx, studyId, importId } = context;
  const rows = await withoutWithdrawn(context, await context.readUnique('participants', (row) => [row.participant]));
  const keys = rows.map((row) => ({ studyId, code: row.participant }));
  const byCode = new Map((await list(tx, 'Participant', importId, keys)).map((row) => [row.code, row]));
  const pairs = rows.map((row): [Participant, ParticipantRow] => [byCode.get(row.participant) as Participant, row]);
  for (const [{ listings }, { consented }] of pairs) {
    if (consented === false) (listings as Listings)[importId].declined = true;
  }
  await supply(context, 'Participant', pairs);
  for (const batch of inBatches(pairs, 5000)) await settleConsents(context, batch);
  return rows.length;
}

async function withoutWithdrawn(
  { tx, studyId, findings }: ImportContext,
  rows: ParticipantRow[],
): Promise<ParticipantRow[]> {
  const codes = rows.map((row) => row.participant);
  const withdrawn = await withdrawnAmong(tx, studyId, codes);
  for (const code of withdrawn) {
    findings.warn(SKIPPED_WITHDRAWN);
    await tx.tombstone.updateMany({ where: tombstoneOf(studyId, code), data: { known: true } });
  }
  return rows.filter((row) => !withdrawn.has(row.participant));
}

/** A cell that is not a yes outweighs every table's consent, in whichever order they come. None overrides the API. */
async function settleConsents(context: ImportContext, pairs: [Participant, ParticipantRow][]): Promise<void> {
  const { tx, studyId, importId, findings, mapping } = context;
  const held = await tx.consent.findMany({ where: { participantId: { in: pairs.map(([{ id }]) => id) } } });
  const consenting = new Set(held.map((consent) => consent.participantId));
  const byApi = new Set(held.filter((consent) => !consent.importId).map((consent) => consent.participantId));
  const granted: string[] = [];
  const revoked: string[] = [];

  for (const [{ id, listings }, { consented, line }] of pairs) {
    const declined = Object.values(listings as Listings).some((listing) => listing.declined);
    if (byApi.has(id)) {
      const message =
        'This is not a yes, but a consent was entered through the API. Withdraw the participant, or correct the cell.';
      if (consented === false) context.refuse('overlapping-import', { line, column: 'consent', message });
    } else if (!declined && mapping.consent) {
      granted.push(id);
    } else if (declined || !consenting.has(id)) {
      findings.warn('A participant has no consent on record, so no data of theirs is taken or used.', line);
      if (consenting.has(id)) revoked.push(id);
    }
  }
  const { consent } = mapping;
  if (consent)
    await tx.consent.createMany({ data: granted.map((participantId) => ({ ...consent, participantId, importId })) });
  await tx.consent.deleteMany({ where: { participantId: { in: revoked } } });
  await forgetDerivedData(tx, studyId, revoked);
}
