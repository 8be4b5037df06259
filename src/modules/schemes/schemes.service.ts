import { Injectable } from '@nestjs/common';
import type { Scheme as SchemeRow } from '../../generated/prisma/client.js';
import { pageQuery, type PageRequest, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database, holdStudy } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import type { Agreement } from './agreement.dto.js';
import { agreementOf } from './scheme-agreement.js';
import { requireScheme, saveScheme } from './scheme-rules.js';
import { AgreementFilter, type SaveScheme, type Scheme, type SchemePage } from './schemes.dto.js';

@Injectable()
export class SchemesService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, page: PageRequest): Promise<SchemePage> {
    const studyId = caller.studyAs(...RESEARCHERS, 'annotator');
    return toPage(page, await this.db.scheme.findMany(pageQuery(page, { studyId })), toScheme);
  }

  save(caller: Caller, input: SaveScheme): Promise<Scheme> {
    const studyId = caller.studyAs('coordinator');
    return holdStudy(this.db, studyId, async (tx) => {
      const scheme = await saveScheme(tx, studyId, input);
      await audit(tx, caller, 'scheme.save', scheme.id);
      return toScheme(scheme);
    });
  }

  async agreement(caller: Caller, name: string, { roundId }: AgreementFilter): Promise<Agreement> {
    const scheme = await requireScheme(this.db, caller.studyAs(...RESEARCHERS), name);
    if (roundId && !(await this.db.round.findUnique({ where: { id: roundId, schemeId: scheme.id } })))
      notFound(`round ${roundId} of this scheme`);
    return agreementOf(this.db, scheme, roundId);
  }
}

function toScheme({ id, studyId, name, values, ordered, instructions, definitions, majority }: SchemeRow): Scheme {
  const codebook = { instructions, definitions: definitions as Record<string, string> };
  return { id, studyId, name, values, ordered, ...codebook, gold: majority ? 'majority' : 'unanimous' };
}
