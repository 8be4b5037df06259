import type { Prisma } from '../../generated/prisma/client.js';
import type { ConsentScope } from '../../generated/prisma/enums.js';
import type { Transaction } from '../../platform/database/database.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { consentRefusal, scopesOf, withdrawnAmong } from './consent.js';

export const WITH_CONSENTS = { consents: { orderBy: { id: 'asc' } } } as const;
export type ParticipantRow = Prisma.ParticipantGetPayload<{ include: typeof WITH_CONSENTS }>;

export async function refuseIfWithdrawn(tx: Transaction, studyId: string, code: string): Promise<void> {
  if ((await withdrawnAmong(tx, studyId, [code])).size > 0) {
    throw new Problem('withdrawn', `Participant "${code}" has withdrawn, and the code cannot be used again.`);
  }
}

export async function requireParticipant(tx: Transaction, studyId: string, code: string): Promise<ParticipantRow> {
  const row = await tx.participant.findUnique({ where: { studyId_code: { studyId, code } }, include: WITH_CONSENTS });
  if (!row) await refuseIfWithdrawn(tx, studyId, code);
  return row ?? notFound(`participant "${code}"`);
}

export async function requireConsenting(
  tx: Transaction,
  studyId: string,
  code: string,
  scope?: ConsentScope,
): Promise<ParticipantRow> {
  const participant = await requireParticipant(tx, studyId, code);
  const refusal = consentRefusal(code, scopesOf(participant.consents), scope);
  if (refusal) throw new Problem('no-consent', refusal);
  return participant;
}
