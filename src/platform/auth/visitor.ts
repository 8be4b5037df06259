import type { Signer } from '../../generated/prisma/enums.js';
import type { Database } from '../database/database.js';
import { Problem } from '../errors/problem.js';
import { hashKey } from './api-keys.js';
import type { InStudy } from './caller.js';
import type { StudyLife } from './study-lock.js';

/** The holder of a private link, who acts for one participant and nothing else. */
export interface Visitor extends InStudy {
  accountId: null;
  participantId: string;
  holder: Signer;
}

export async function findVisitor(db: Database, token: string): Promise<{ visitor: Visitor; study: StudyLife }> {
  const link = await db.link.findUnique({
    where: { hash: hashKey(token) },
    include: { participant: { select: { study: { select: { id: true, state: true, retainUntil: true } } } } },
  });
  if (!link) throw new Problem('unauthenticated', 'The link is unknown, or has been revoked or replaced.');
  if (link.expiresAt <= new Date()) throw new Problem('link-expired', 'The link has expired. Ask for a new one.');
  const { participantId, holder, participant } = link;
  return {
    visitor: { accountId: null, studyId: participant.study.id, participantId, holder },
    study: participant.study,
  };
}
