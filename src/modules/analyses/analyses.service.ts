import { Injectable } from '@nestjs/common';
import type { Prisma } from '../../generated/prisma/client.js';
import { pageQuery, type PageRequest, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { asJson, Database, lockName } from '../../platform/database/database.js';
import { notFound, refuseInput } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { LEARNABLE_FEATURES } from '../../science/feature-sets.js';
import { parseDefinition } from '../../science/learn/definition.js';
import { PRODUCTION, productionVersionOf } from '../versions/production.js';
import type { Analysis, AnalysisPage, SaveAnalysis } from './analyses.dto.js';
import { requireHoldoutStudy } from './holdout-study.js';
import { withoutErasedCodes } from './named-codes.js';
import { definitionOf, holdoutStudyOf } from './stored-definition.js';

@Injectable()
export class AnalysesService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, page: PageRequest): Promise<AnalysisPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return toPage(
      page,
      await this.db.analysis.findMany({ ...pageQuery(page, { studyId }), include: PRODUCTION }),
      toAnalysis,
    );
  }

  async get(caller: Caller, name: string): Promise<Analysis> {
    const row = await this.db.analysis.findFirst({
      where: { studyId: caller.studyAs(...RESEARCHERS), name },
      include: PRODUCTION,
    });
    return toAnalysis(row ?? notFound(`analysis "${name}"`));
  }

  save(caller: Caller, { name, ...settings }: SaveAnalysis): Promise<Analysis> {
    const studyId = caller.studyAs(...RESEARCHERS);
    if (/^\.\.?$/.test(name)) refuseInput('name', 'cannot be part of an address.');
    const parsed = parseDefinition(settings, LEARNABLE_FEATURES);
    return this.db.$transaction(async (tx) => {
      await lockName(tx, `analysis ${studyId} ${name}`);
      const otherId = holdoutStudyOf(parsed);
      if (otherId !== null) await requireHoldoutStudy(tx, caller, otherId);
      const definition = asJson(await withoutErasedCodes(tx, studyId, parsed));
      const where = { studyId_name: { studyId, name } };
      const before = await tx.analysis.findUnique({ where, include: PRODUCTION });
      const row = await tx.analysis.upsert({
        where,
        create: { studyId, name, definition },
        update: { definition },
        include: PRODUCTION,
      });
      if (digestOf(before) !== digestOf(row)) await audit(tx, caller, 'analysis.save', row.id);
      return toAnalysis(row);
    });
  }
}

function toAnalysis(row: Prisma.AnalysisGetPayload<{ include: typeof PRODUCTION }>): Analysis {
  const { id, studyId, name } = row;
  return { id, studyId, name, definition: definitionOf(row), productionVersion: productionVersionOf(row) };
}
