import { NIL } from 'uuid';
import { refuse } from '../../science/learn/definition-checks.js';
import type { Study as StudyRow } from '../../generated/prisma/client.js';
import { Actor } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { refuseIfLocked } from '../../platform/auth/study-lock.js';
import type { Transaction } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';

/** Only a researcher of both studies can have one scored by the other's model. */
export async function requireHoldoutStudy(
  tx: Transaction,
  { accountId, studyId }: Actor,
  id: string,
): Promise<StudyRow> {
  if (id === studyId) refuse('holdout.study', 'Give another study than this one.');
  const memberships = { some: { accountId: accountId ?? NIL, role: { in: [...RESEARCHERS] } } };
  const study =
    (await tx.study.findUnique({ where: { id, memberships } })) ??
    notFound(`study "${id}" in which you are a coordinator or an analyst`);
  refuseIfLocked(study);
  return study;
}
