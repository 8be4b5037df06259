import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { requireStorable } from '../api/validate-input.js';
import { Database } from '../database/database.js';
import { Problem } from '../errors/problem.js';
import { accessOf, AUDIENCES, callerOf } from './access.js';
import { hashKey } from './api-keys.js';
import type { Credentials } from './caller.js';
import type { Audience, Role } from './roles.js';

interface CredentialsRow {
  accountId: string;
  administrator: boolean;
  studyId: string | null;
  role: Role;
}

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
    access.sender.credentials ??= this.authenticate(access.request.headers.authorization);
    callerOf(access, await access.sender.credentials).require(...audiences);
    requireStorable(access.studyId, 'studyId');
    return true;
  }

  private async authenticate(authorization = ''): Promise<Credentials> {
    const key = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (!key) throw new Problem('unauthenticated', 'Send an API key in the header "Authorization: Bearer KEY".');
    const rows = await this.db.$queryRaw<CredentialsRow[]>`
      SELECT k."accountId", a.administrator, m."studyId", m.role::text
      FROM "ApiKey" k
      JOIN "Account" a ON a.id = k."accountId"
      LEFT JOIN "Membership" m ON m."accountId" = a.id
      WHERE k.hash = ${hashKey(key)} AND k."revokedAt" IS NULL`;
    if (rows.length === 0) throw new Problem('unauthenticated', 'The API key is unknown, or has been revoked.');
    const roles = rows.flatMap(({ studyId, role }) => (studyId === null ? [] : [[studyId, role] as const]));
    return { accountId: rows[0].accountId, administrator: rows[0].administrator, roleByStudy: new Map(roles) };
  }
}
