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
import { passOn } from './pass-on.js';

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
      if (last && assignment.status !== 'open' && digestOf(last) === digestOf({ ...last, ...answer }))
        return toAssignment(caller, assignment);

      await tx.judgement.create({ data: { ...answer, id: uuid(), assignmentId: id, participantId } });
      await watchGold(tx, [recordingId], { schemeId: round.schemeId, part }, () => apply(tx, assignment, answer));
      await audit(tx, caller, answer.value === null ? 'assignment.skip' : 'assignment.label', id);
      return toAssignment(caller, await requireAssignment(tx, caller, id));
    });
  }
}

async function apply(tx: Transaction, assignment: AssignmentRow, { value }: Answer): Promise<void> {
  await tx.assignment.update({
    where: { id: assignment.id },
    data: { status: value === null ? 'skipped' : 'labelled' },
  });
  if (value !== null || assignment.status === 'labelled') await settleLabel(tx, assignment);
  if (value === null) await passOn(tx, assignment);
}

/** An annotator's label for an item is their answer in the latest round in which they have labelled it. */
async function settleLabel(tx: Transaction, assignment: AssignmentRow): Promise<void> {
  const { round, recordingId, participantId, annotatorId, part, startMs, endMs, stimulusId, aoi } = assignment;
  const item = { scheme: round.scheme, recording: { id: recordingId, participantId }, startMs, endMs, stimulusId, aoi };
  const standing = await tx.judgement.findFirst({
    where: { assignment: { recordingId, part, annotatorId, status: 'labelled', round: { schemeId: round.schemeId } } },
    orderBy: [{ assignment: { roundId: 'desc' } }, { id: 'desc' }],
  });
  // A closed round may have a value that its scheme has since dropped.
  if (standing?.value && round.scheme.values.includes(standing.value))
    await storeLabel(tx, item, annotatorId, { ...standing, value: standing.value });
  else await tx.label.deleteMany({ where: labelKey(item, annotatorId) });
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
