import { promote } from './production.js';
import { Injectable } from '@nestjs/common';
import type { Prisma } from '../../generated/prisma/client.js';
import { pageQuery, PageRequest, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import { answersBy, Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database } from '../../platform/database/database.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { AnalysesService } from '../analyses/analyses.service.js';
import type { Verdict } from '../../science/learn/chance-test.js';
import { Outcome } from '../runs/outcome.dto.js';
import {
  isRetired,
  lockProduction,
  PRODUCTION,
  productionOf,
  productionVersionOf,
  standingPromotions,
} from './production.js';
import { Promote, Version, VersionPage } from './versions.dto.js';

const WITH_MODELS = {
  models: { select: { part: true, checkpointS: true, outcome: true, verdict: true, retiredAt: true } },
} as const;
const FINISHED = { verdict: { not: null } };

@Injectable()
export class VersionsService {
  constructor(
    private readonly db: Database,
    private readonly analyses: AnalysesService,
  ) {}

  async list(caller: Caller, name: string, page: PageRequest): Promise<VersionPage> {
    return this.ofAnalysis(caller, (await this.analyses.get(caller, name)).id, page);
  }

  ofAnalysis(caller: Caller, analysisId: string, page: PageRequest): Promise<VersionPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['versions', page], analysisId, async (ids) => {
      const analyses = await this.db.analysis.findMany({
        where: { studyId, id: { in: ids } },
        include: { ...PRODUCTION, runs: { ...pageQuery(page, FINISHED), include: WITH_MODELS } },
      });
      return answersBy('analysis', analyses, (analysis) =>
        toPage(page, analysis.runs, (run) =>
          toVersion(analysis.name, run, run.number === productionVersionOf(analysis)),
        ),
      );
    });
  }

  async promote(caller: Caller, name: string, { version, override }: Promote): Promise<Version> {
    const { id: analysisId } = await this.analyses.get(caller, name);
    return this.db.$transaction(async (tx) => {
      await lockProduction(tx, analysisId);
      const run =
        (await tx.run.findFirst({ where: { analysisId, number: version, ...FINISHED }, include: WITH_MODELS })) ??
        notFound(`version ${version} of "${name}"`);
      if (isRetired(run)) throw new Problem('no-model', `Version ${version} of "${name}" is retired.`);
      if (run.verdict === 'no-evidence' && !override) {
        throw new Problem(
          'no-evidence',
          `Version ${version} of "${name}" found no evidence, so its answers may be no better than guesses. ` +
            'To promote it all the same, send "override": true, which is audited.',
        );
      }
      const overrides = override && run.models.some(({ verdict }) => verdict === 'no-evidence');
      const current = await productionOf(tx, analysisId);
      if (current?.runId !== run.id || current.override !== overrides) {
        await promote(tx, caller.actingAs(...RESEARCHERS), run, overrides);
      }
      return toVersion(name, run, true);
    });
  }

  /** Undoes promotions, back to the latest before this one that can still serve. */
  async rollBack(caller: Caller, name: string): Promise<Version> {
    const { id: analysisId } = await this.analyses.get(caller, name);
    return this.db.$transaction(async (tx) => {
      await lockProduction(tx, analysisId);
      const standing = await standingPromotions(tx, analysisId);
      const previous = standing.slice(1).find(({ run }) => !isRetired(run));
      if (!previous) throw new Problem('no-model', `"${name}" has no earlier production version that can still serve.`);
      const undone = standing.slice(0, standing.indexOf(previous)).map(({ id }) => id);
      await tx.promotion.updateMany({ where: { id: { in: undone } }, data: { rolledBackAt: new Date() } });
      await audit(tx, caller, 'model.rollback', previous.runId, {
        from: standing[0].run.number,
        version: previous.run.number,
      });
      return toVersion(
        name,
        await tx.run.findUniqueOrThrow({ where: { id: previous.runId }, include: WITH_MODELS }),
        true,
      );
    });
  }
}

function toVersion(
  analysis: string,
  run: Prisma.RunGetPayload<{ include: typeof WITH_MODELS }>,
  production: boolean,
): Version {
  const whole = run.models.find(({ part, checkpointS }) => part === null && checkpointS === null)?.outcome as
    Outcome | undefined;
  return {
    analysis,
    version: run.number,
    runId: run.id,
    verdict: run.verdict as Verdict,
    auc: whole?.auc.value ?? null,
    production,
    retired: isRetired(run),
    createdAt: run.createdAt,
  };
}
