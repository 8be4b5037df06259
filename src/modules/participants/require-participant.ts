import type { Participant as ParticipantRow } from '../../generated/prisma/client.js';
import type { ConsentScope } from '../../generated/prisma/enums.js';
import type { Transaction } from '../../platform/database/database.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { consentRefusal, NOT_WITHDRAWN } from '../consents/consent-gate.js';
import { tombstoneOf } from '../withdrawals/tombstones.js';

export async function refuseIfWithdrawn(tx: Transaction, studyId: string, code: string): Promise<void> {
  if (await tx.withdrawal.findFirst({ where: tombstoneOf(studyId, code), select: { id: true } })) {
    throw new Problem('withdrawn', `Participant "${code}" has withdrawn, and the code cannot be used again.`);
  }
}

export async function requireParticipant(tx: Transaction, studyId: string, code: string): Promise<ParticipantRow> {
  const row = await tx.participant.findFirst({ where: { studyId, code, ...NOT_WITHDRAWN } });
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
  const refusal = consentRefusal(participant, scope);
  if (refusal) throw new Problem('no-consent', refusal);
  return participant;
}
