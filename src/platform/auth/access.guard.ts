import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { requireStorable } from '../api/validate-input.js';
import { Database } from '../database/database.js';
import { Problem } from '../errors/problem.js';
import { accessOf, AUDIENCES, callerOf, EVEN_WHEN_LOCKED, type Access } from './access.js';
import { hashKey } from './api-keys.js';
import type { Credentials, Membership } from './caller.js';
import type { Audience } from './roles.js';
import { refuseIfLocked, type StudyLife } from './study-lock.js';
import { findVisitor } from './visitor.js';

interface CredentialsRow extends Membership {
  accountId: string;
  administrator: boolean;
  studyId: string | null;
}

const CREDENTIALS = {
  name: 'credentials',
  text: `
    SELECT k."accountId", a.administrator, m."studyId", m.role::text, s.state::text, s."retainUntil"
    FROM "ApiKey" k
    JOIN "Account" a ON a.id = k."accountId"
    LEFT JOIN "Membership" m ON m."accountId" = a.id
    LEFT JOIN "Study" s ON s.id = m."studyId"
    WHERE k.hash = $1 AND k."revokedAt" IS NULL`,
};

/** The one guard of routes, operations and nested fields. It refuses before any input is read. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly db: Database,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const audiences = this.reflector.get<Audience[] | undefined>(AUDIENCES, context.getHandler());
    if (!audiences) throw new Problem('forbidden', 'Nobody has been given access to this.');
    if (audiences.includes('anyone')) return true;

    const access = accessOf(context);
    const study = await (audiences.includes('link') ? this.admitVisitor(access) : this.admitAccount(access, audiences));
    if (study && !this.reflector.get(EVEN_WHEN_LOCKED, context.getHandler())) refuseIfLocked(study);
    return true;
  }

  private async admitVisitor({ request, sender }: Access): Promise<StudyLife> {
    const { visitor, study } = await findVisitor(this.db, bearerOf(request, "a link's token"));
    sender.visitor = visitor;
    return study;
  }

  private async admitAccount(access: Access, audiences: Audience[]): Promise<StudyLife | undefined> {
    const credentials = await (access.sender.credentials ??= this.authenticate(access.request));
    callerOf(access, credentials).require(...audiences);
    requireStorable(access.studyId, 'studyId');
    return access.studyId === null ? undefined : credentials.membershipByStudy.get(access.studyId);
  }

  private async authenticate(request: FastifyRequest): Promise<Credentials> {
    const rows = await this.db.lookUp<CredentialsRow>(CREDENTIALS, [hashKey(bearerOf(request, 'an API key'))]);
    if (rows.length === 0) throw new Problem('unauthenticated', 'The API key is unknown, or has been revoked.');
    const memberships = rows.flatMap((row) => (row.studyId === null ? [] : [[row.studyId, row] as const]));
    const [{ accountId, administrator }] = rows;
    return { accountId, administrator, membershipByStudy: new Map(memberships) };
  }
}

function bearerOf({ headers }: FastifyRequest, what: string): string {
  const key = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (!key) throw new Problem('unauthenticated', `Send ${what} in the header "Authorization: Bearer KEY".`);
  return key;
}
