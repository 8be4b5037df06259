import { Injectable } from '@nestjs/common';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import type { Caller } from '../../platform/auth/caller.js';
import { Database } from '../../platform/database/database.js';
import type { AuditPage } from './audit.dto.js';

@Injectable()
export class AuditService {
  constructor(private readonly db: Database) {}

  ofStudy(caller: Caller, page: PageRequest): Promise<AuditPage> {
    return this.list(caller.studyAs('coordinator'), page);
  }

  ofAccounts(caller: Caller, page: PageRequest): Promise<AuditPage> {
    caller.require('administrator');
    return this.list(null, page);
  }

  private async list(studyId: string | null, page: PageRequest): Promise<AuditPage> {
    const rows = await this.db.auditEntry.findMany({ ...pageQuery(page, { studyId }), include: { account: true } });
    return toPage(page, rows, ({ id, at, account, holder, action, subjectId, details }) => ({
      id,
      at,
      by: account ? 'account' : (holder ?? 'server'),
      accountId: account?.id ?? null,
      accountName: account?.name ?? null,
      action,
      subjectId,
      details: details as object,
    }));
  }
}
