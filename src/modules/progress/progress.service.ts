import { Injectable } from '@nestjs/common';
import { Prisma } from '../../generated/prisma/client.js';
import { pageQuery, toPage } from '../../platform/api/pages.js';
import type { Caller } from '../../platform/auth/caller.js';
import { Database, readSnapshot } from '../../platform/database/database.js';
import { NOT_PILOT, NOT_WITHDRAWN } from '../consents/consent-gate.js';
import { toConsent } from '../consents/consents.dto.js';
import { matching } from '../participants/find-participants.js';
import type { ParticipantFilter } from '../participants/participants.dto.js';
import { holdingAPlace } from '../visits/begin-visit.js';
import { isDone, stepsIn } from '../visits/visit-state.js';
import type { ParticipantProgress, ProgressPage, ProgressSummary } from './progress.dto.js';

const NAME = { select: { name: true } } as const;

const WITH_DEEDS = {
  links: { select: { id: true, holder: true, expiresAt: true }, orderBy: { holder: 'asc' } },
  visit: true,
  responses: { select: { questionnaire: NAME, wave: true, complete: true }, orderBy: { id: 'asc' } },
  recordings: {
    select: { task: NAME, attempt: true, open: true, ending: true, chunks: { select: { stream: true } } },
    orderBy: { id: 'asc' },
  },
} as const;

@Injectable()
export class ProgressService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, filter: ParticipantFilter): Promise<ProgressPage> {
    caller.require('coordinator');
    return toPage(
      filter,
      await this.db.participant.findMany({ ...pageQuery(filter, matching(caller, filter)), include: WITH_DEEDS }),
      toProgress,
    );
  }

  summary(caller: Caller): Promise<ProgressSummary> {
    const studyId = caller.studyAs('coordinator');
    const isCounted = Prisma.sql`p."studyId" = ${studyId} AND p.pilot IS NOT TRUE AND p."consentStatus" <> 'withdrawn'`;
    return readSnapshot(this.db, async (tx) => {
      const countBy = async (name: Prisma.Sql, joined = Prisma.empty): Promise<Record<string, number>> => {
        const rows = await tx.$queryRaw<{ name: string; count: number }[]>`
          SELECT ${name} AS name, count(DISTINCT p.id)::int FROM "Participant" p ${joined} WHERE ${isCounted} GROUP BY 1`;
        return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
      };
      const conditions = await tx.visit.groupBy({
        by: 'condition',
        where: { AND: [holdingAPlace(studyId), { participant: NOT_PILOT, condition: { not: null } }] },
        _count: true,
      });
      return {
        pilots: await tx.participant.count({ where: { studyId, pilot: true, ...NOT_WITHDRAWN } }),
        withdrawalsToConfirm: await tx.withdrawal.count({ where: { studyId, erasedAt: null, jobId: null } }),
        consent: await countBy(Prisma.sql`p."consentStatus"::text`),
        visits: await countBy(
          Prisma.sql`CASE WHEN v."finishedAt" IS NOT NULL THEN 'finished' WHEN v."stoppedAt" IS NOT NULL THEN 'stopped' ELSE 'running' END`,
          Prisma.sql`JOIN "Visit" v ON v."participantId" = p.id`,
        ),
        conditions: Object.fromEntries(conditions.map(({ condition, _count }) => [condition ?? '', _count])),
        answered: await countBy(
          Prisma.sql`concat_ws('.', q.name, nullif(r.wave, ''))`,
          Prisma.sql`JOIN "Response" r ON r."participantId" = p.id AND r.complete JOIN "Questionnaire" q ON q.id = r."questionnaireId"`,
        ),
        recorded: await countBy(
          Prisma.sql`t.name`,
          Prisma.sql`JOIN "Recording" r ON r."participantId" = p.id JOIN "Task" t ON t.id = r."taskId"`,
        ),
      };
    });
  }
}

function toProgress(row: Prisma.ParticipantGetPayload<{ include: typeof WITH_DEEDS }>): ParticipantProgress {
  const { code, pilot, links, visit, responses, recordings } = row;
  const steps = stepsIn(row);
  const stepsDone = steps.filter((step) => isDone(row, step)).length;
  return {
    participant: code,
    pilot: pilot ?? false,
    consent: toConsent(row),
    links,
    visit: visit && {
      status: stepsDone === steps.length ? 'finished' : visit.stoppedAt ? 'stopped' : 'running',
      condition: visit.condition,
      tasks: steps.flatMap((step) => ('task' in step ? step.task : [])),
      steps: steps.length,
      stepsDone,
    },
    answered: responses.map(({ questionnaire, wave, complete }) => ({
      questionnaire: questionnaire.name,
      wave,
      complete,
    })),
    recorded: recordings.map(({ task, chunks, ...rest }) => ({
      task: task.name,
      ...rest,
      streams: [...new Set(chunks.map(({ stream }) => stream))],
    })),
  };
}
