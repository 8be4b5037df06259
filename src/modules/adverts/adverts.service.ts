import { Injectable } from '@nestjs/common';
import { audit } from '../../platform/audit.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database, readSnapshot } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import { Vault } from '../../platform/vault.js';
import type { Adverts, AdvertsRequest } from './adverts.dto.js';
import { readAdverts } from './read-adverts.js';

@Injectable()
export class AdvertsService {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
  ) {}

  async describe(caller: Caller, request: AdvertsRequest): Promise<Adverts> {
    const studyId = caller.studyAs(...RESEARCHERS);
    const adverts = await readSnapshot(this.db, (tx) => readAdverts(tx, this.vault, studyId, request));
    if (!adverts) notFound('recording with gaze or events on a page that has AOIs of the kind result or advert');
    await audit(this.db, caller, 'study.export', null, { table: 'adverts' });
    return adverts;
  }
}
