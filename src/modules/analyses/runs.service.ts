import { Injectable } from '@nestjs/common';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { answersBy, type Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { JobQueue } from '../../platform/jobs/job-queue.js';
import { problemOf } from '../../platform/jobs/job-state.js';
import type { Wait } from '../../platform/jobs/job.dto.js';
import type { Value } from '../../science/values.js';
import { consenting } from '../consents/consent-gate.js';
import { AnalysesService } from './analyses.service.js';
import { createRun, lockLatestRun, VERSIONS } from './create-run.js';
import { RUN_DETAILS, toRun } from './run-view.js';
import type { Run, RunPage, RunRowPage } from './runs.dto.js';

@Injectable()
export class RunsService {
  constructor(
    private readonly db: Database,
    private readonly jobs: JobQueue,
    private readonly analyses: AnalysesService,
  ) {}

  /** The same data and seed give the same result, so where nothing has changed the latest run is the answer. */
  async start(caller: Caller, name: string, { waitS }: Wait): Promise<Run> {
    const { id: analysisId, studyId, definition } = await this.analyses.get(caller, name);
    const run = await this.db.$transaction(async (tx) => {
      const latest = await lockLatestRun(tx, analysisId);
      const { revision } = await tx.study.findUniqueOrThrow({ where: { id: studyId } });
      const unchanged =
        latest?.studyRevision === revision &&
        digestOf(latest.versions, latest.definition) === digestOf(VERSIONS, definition);
      if (unchanged && (problemOf(latest.job)?.isRefusal ?? true)) return latest;
      return createRun(tx, caller.actingAs(...RESEARCHERS), analysisId, definition);
    });
    await this.jobs.startAndWait(run.job, waitS);
    return this.get(caller, run.id);
  }

  async list(caller: Caller, name: string, page: PageRequest): Promise<RunPage> {
    return this.ofAnalysis(caller, (await this.analyses.get(caller, name)).id, page);
  }

  ofAnalysis(caller: Caller, analysisId: string, page: PageRequest): Promise<RunPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['runs', page], analysisId, async (ids) => {
      const analyses = await this.db.analysis.findMany({
        where: { studyId, id: { in: ids } },
        select: { id: true, runs: { ...pageQuery(page, {}), include: RUN_DETAILS } },
      });
      return answersBy('analysis', analyses, ({ runs }) => toPage(page, runs, toRun));
    });
  }

  async get(caller: Caller, id: string): Promise<Run> {
    const where = { id, analysis: { studyId: caller.studyAs(...RESEARCHERS) } };
    return toRun((await this.db.run.findUnique({ where, include: RUN_DETAILS })) ?? notFound(`run ${id}`));
  }

  rows(caller: Caller, runId: string, page: PageRequest): Promise<RunRowPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['rows', page], runId, async (ids) => {
      const runs = await this.db.run.findMany({
        where: { analysis: { studyId }, id: { in: ids } },
        select: {
          id: true,
          rows: {
            ...pageQuery(page, { participant: consenting() }),
            include: { participant: { select: { code: true } } },
          },
        },
      });
      return answersBy('run', runs, ({ rows }) =>
        toPage(page, rows, ({ participant, task, attempt, values, class: trueClass, fold, probabilities }) => ({
          participant: participant.code,
          task,
          attempt,
          values: values as Value[],
          class: trueClass,
          fold,
          probabilities,
        })),
      );
    });
  }
}
