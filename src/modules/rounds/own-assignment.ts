import type { Prisma } from '../../generated/prisma/client.js';
import { Caller } from '../../platform/auth/caller.js';
import type { Transaction } from '../../platform/database/database.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { usableRecordings } from '../consents/consent-gate.js';

export const ASSIGNMENT_DETAILS = {
  round: { include: { scheme: true } },
  annotator: { select: { name: true } },
  judgements: { orderBy: { id: 'asc' } },
} as const;

export type AssignmentRow = Prisma.AssignmentGetPayload<{ include: typeof ASSIGNMENT_DETAILS }>;

/** The one way to an assignment. Labelling is blind, so an annotator reaches their own and no other. */
export function assignmentsOf(caller: Caller): Prisma.AssignmentWhereInput {
  const recording = usableRecordings(caller.studyAs('coordinator', 'annotator'));
  return caller.role === 'annotator' ? { recording, annotator: { accountId: caller.accountId } } : { recording };
}

/** The refusal is the same whether or not it is someone else's. */
export async function requireAssignment(tx: Transaction, caller: Caller, id: string): Promise<AssignmentRow> {
  const row = await tx.assignment.findFirst({ where: { ...assignmentsOf(caller), id }, include: ASSIGNMENT_DETAILS });
  if (row) return row;
  if (caller.role !== 'annotator') notFound(`assignment ${id}`);
  throw new Problem('not-assigned', 'This item is not assigned to you.');
}

export function refuseIfRoundClosed({ round }: AssignmentRow): void {
  if (round.closedAt) throw new Problem('round-closed', `The round "${round.name}" is closed.`);
}

/** Anyone with another role could see the others' labels. */
export function activeAnnotators(studyId: string): Prisma.AnnotatorWhereInput {
  return { studyId, account: { memberships: { some: { studyId, role: 'annotator' } } } };
}
