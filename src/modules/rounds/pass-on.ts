import { v7 as uuid } from 'uuid';
import { type Database, holdStudy, type Transaction } from '../../platform/database/database.js';
import { activeAnnotators, ASSIGNMENT_DETAILS, type AssignmentRow } from './own-assignment.js';

/** Gives an item that lacks labels to whoever has least to do among those who have not got it. Says whether it did. */
export async function passOn(tx: Transaction, from: AssignmentRow): Promise<boolean> {
  const { round, roundId, recordingId, participantId, part, startMs, endMs, stimulusId, aoi } = from;
  const item = { roundId, recordingId, part };
  const held = await tx.assignment.count({ where: { ...item, id: { not: from.id }, status: { not: 'skipped' } } });
  if (held >= round.labelsPerItem) return false;
  const others = await tx.annotator.findMany({
    where: { ...activeAnnotators(round.scheme.studyId), id: { in: round.annotatorIds }, assignments: { none: item } },
    include: { _count: { select: { assignments: { where: { roundId, status: { not: 'skipped' } } } } } },
  });
  const next = others.sort((a, b) => a._count.assignments - b._count.assignments).at(0);
  if (!next) return false;
  await tx.assignment.create({
    data: { ...item, id: uuid(), annotatorId: next.id, participantId, startMs, endMs, stimulusId, aoi },
  });
  return true;
}

/** The open items of those who are no longer annotators. What nobody else can take waits for whoever gets their name. */
export async function passOnStranded(db: Database, studyId: string): Promise<void> {
  const where = {
    status: 'open',
    round: { closedAt: null, scheme: { studyId } },
    NOT: { annotator: activeAnnotators(studyId) },
  } as const;
  if (!(await db.assignment.findFirst({ where }))) return;
  await holdStudy(db, studyId, async (tx) => {
    for (const stranded of await tx.assignment.findMany({ where, include: ASSIGNMENT_DETAILS })) {
      if (await passOn(tx, stranded))
        await tx.assignment.update({ where: { id: stranded.id }, data: { status: 'skipped' } });
    }
  });
}
