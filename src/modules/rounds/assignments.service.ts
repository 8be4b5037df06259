import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { Judgement as JudgementRow } from '../../generated/prisma/client.js';
import { pageQuery, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import { Caller } from '../../platform/auth/caller.js';
import { changeStudy, Database, type Transaction } from '../../platform/database/database.js';
import { digestOf } from '../../platform/hash.js';
import { watchGold } from '../labels/gold.js';
import { labelKey, requireValue, storeLabel } from '../labels/store-label.js';
import {
  Assignment,
  AssignmentFilter,
  AssignmentPage,
  GiveLabel,
  InRound,
  NextAssignment,
  Skip,
} from './assignments.dto.js';
import {
  ASSIGNMENT_DETAILS,
  type AssignmentRow,
  assignmentsOf,
  refuseIfRoundClosed,
  requireAssignment,
} from './own-assignment.js';
import { activeAnnotators } from './rounds.service.js';

type Answer = Pick<JudgementRow, 'value' | 'note' | 'confidence'>;

@Injectable()
export class AssignmentsService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, filter: AssignmentFilter): Promise<AssignmentPage> {
    const where = { ...assignmentsOf(caller), roundId: filter.roundId, status: filter.status };
    const rows = await this.db.assignment.findMany({ ...pageQuery(filter, where), include: ASSIGNMENT_DETAILS });
    return toPage(filter, rows, (row) => toAssignment(caller, row));
  }

  async get(caller: Caller, id: string): Promise<Assignment> {
    return toAssignment(caller, await requireAssignment(this.db, caller, id));
  }

  async next(caller: Caller, { roundId }: InRound): Promise<NextAssignment> {
    caller.require('annotator');
    const where = { ...assignmentsOf(caller), roundId, status: 'open' as const, round: { closedAt: null } };
    const first = await this.db.assignment.findFirst({ where, orderBy: { id: 'asc' }, include: ASSIGNMENT_DETAILS });
    return { assignment: first && toAssignment(caller, first), remaining: await this.db.assignment.count({ where }) };
  }

  label(caller: Caller, id: string, { value, note, confidence }: GiveLabel): Promise<Assignment> {
    return this.answer(caller, id, { value, note: note ?? null, confidence: confidence ?? null });
  }

  skip(caller: Caller, id: string, { note }: Skip): Promise<Assignment> {
    return this.answer(caller, id, { value: null, note: note ?? null, confidence: null });
  }

  private answer(caller: Caller, id: string, given: Answer): Promise<Assignment> {
    return changeStudy(this.db, caller.studyAs('annotator'), async (tx) => {
      const assignment = await requireAssignment(tx, caller, id);
      refuseIfRoundClosed(assignment);
      const { round, recordingId, participantId, part, judgements } = assignment;
      const answer = { ...given, value: given.value && (await requireValue(tx, round.scheme, given.value)) };
      const last = judgements.at(-1);
      if (last && digestOf(last) === digestOf({ ...last, ...answer })) return toAssignment(caller, assignment);

      await tx.judgement.create({ data: { ...answer, id: uuid(), assignmentId: id, participantId } });
      await watchGold(tx, [recordingId], { schemeId: round.schemeId, part }, () => apply(tx, assignment, answer));
      await audit(tx, caller, answer.value === null ? 'assignment.skip' : 'assignment.label', id);
      return toAssignment(caller, await requireAssignment(tx, caller, id));
    });
  }
}

async function apply(tx: Transaction, assignment: AssignmentRow, { value, ...remarks }: Answer): Promise<void> {
  const { id, round, recordingId, participantId, annotatorId, status, startMs, endMs, stimulusId, aoi } = assignment;
  const item = { scheme: round.scheme, recording: { id: recordingId, participantId }, startMs, endMs, stimulusId, aoi };
  await tx.assignment.update({ where: { id }, data: { status: value === null ? 'skipped' : 'labelled' } });
  if (value !== null) return void (await storeLabel(tx, item, annotatorId, { value, ...remarks }));
  if (status === 'labelled') await tx.label.deleteMany({ where: labelKey(item, annotatorId) });
  await passOn(tx, assignment);
}

/** Gives a skipped item to whoever has least to do among those who have not got it, while it lacks labels. */
async function passOn(tx: Transaction, skipped: AssignmentRow): Promise<void> {
  const { round, roundId, recordingId, participantId, part, startMs, endMs, stimulusId, aoi } = skipped;
  const item = { roundId, recordingId, part };
  if ((await tx.assignment.count({ where: { ...item, status: { not: 'skipped' } } })) >= round.labelsPerItem) return;
  const others = await tx.annotator.findMany({
    where: { ...activeAnnotators(round.scheme.studyId), id: { in: round.annotatorIds }, assignments: { none: item } },
    include: { _count: { select: { assignments: { where: { roundId, status: { not: 'skipped' } } } } } },
  });
  const [next] = others.sort((a, b) => a._count.assignments - b._count.assignments);
  if (next)
    await tx.assignment.create({
      data: { ...item, id: uuid(), annotatorId: next.id, participantId, startMs, endMs, stimulusId, aoi },
    });
}

function toAssignment(
  caller: Caller,
  { id, round, annotator, recordingId, status, judgements }: AssignmentRow,
): Assignment {
  return {
    id,
    studyId: round.scheme.studyId,
    roundId: round.id,
    scheme: round.scheme.name,
    annotator: annotator.name,
    recordingId: caller.role === 'coordinator' ? recordingId : null,
    status,
    history: judgements.map(({ value, note, confidence, at }) => ({ value, note, confidence, at })),
  };
}
