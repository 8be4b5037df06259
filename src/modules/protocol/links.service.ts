import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { audit } from '../../platform/audit.js';
import { generateKey, hashKey } from '../../platform/auth/api-keys.js';
import type { Caller } from '../../platform/auth/caller.js';
import { refuseIfClosed } from '../../platform/auth/study-lock.js';
import { DAY_MS } from '../../platform/calendar.js';
import { Database, holdStudy } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import { NOT_WITHDRAWN } from '../consents/consent-gate.js';
import { requireParticipant } from '../participants/require-participant.js';
import type { IssueLinks, NewLink, NewLinks } from './protocol.dto.js';

@Injectable()
export class LinksService {
  constructor(private readonly db: Database) {}

  issue(caller: Caller, { participants, holders, days }: IssueLinks): Promise<NewLinks> {
    const studyId = caller.studyAs('coordinator');
    const expiresAt = new Date(Date.now() + days * DAY_MS);
    return holdStudy(this.db, studyId, async (tx) => {
      refuseIfClosed(await tx.study.findUniqueOrThrow({ where: { id: studyId } }));
      const found = await tx.participant.findMany({ where: { studyId, code: { in: participants }, ...NOT_WITHDRAWN } });
      const idOfCode = new Map(found.map(({ code, id }) => [code, id]));
      const links: (NewLink & { participantId: string })[] = [];
      for (const participant of new Set(participants)) {
        const participantId = idOfCode.get(participant) ?? (await requireParticipant(tx, studyId, participant)).id;
        for (const holder of new Set(holders)) {
          links.push({ id: uuid(), participant, participantId, holder, expiresAt, token: generateKey('link') });
        }
      }
      await tx.link.deleteMany({ where: { participantId: { in: [...idOfCode.values()] }, holder: { in: holders } } });
      await tx.link.createMany({
        data: links.map(({ id, participantId, holder, token }) => ({
          id,
          participantId,
          holder,
          expiresAt,
          hash: hashKey(token),
        })),
      });
      await audit(tx, caller, 'link.issue', [...idOfCode.values()], { holders: holders.join(' '), days });
      return {
        items: links.map(({ id, participant, holder, token }) => ({ id, participant, holder, token, expiresAt })),
      };
    });
  }

  revoke(caller: Caller, id: string): Promise<void> {
    const where = { id, participant: { studyId: caller.studyAs('coordinator') } };
    return this.db.$transaction(async (tx) => {
      if ((await tx.link.deleteMany({ where })).count === 0) notFound(`link ${id}`);
      await audit(tx, caller, 'link.revoke', id);
    });
  }
}
