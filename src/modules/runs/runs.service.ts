import { Injectable } from '@nestjs/common';
import { pageQuery, PageRequest, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import { answersBy, Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database, readSnapshot } from '../../platform/database/database.js';
import { Problem } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { JobQueue } from '../../platform/jobs/job-queue.js';
import { endJob, lockUnfinished, problemOf } from '../../platform/jobs/job-state.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { AnalysesService } from '../analyses/analyses.service.js';
import { requireHoldoutStudy } from '../analyses/holdout-study.js';
import { holdoutStudyOf } from '../analyses/stored-definition.js';
import { withPredictors } from '../analyses/with-predictors.js';
import { createRun, lockLatestRun, VERSIONS } from './create-run.js';
import { abandonRun } from './pieces.js';
import { RUN_DETAILS, toRun } from './run-view.js';
import { Run, RunPage } from './runs.dto.js';

@Injectable()
export class RunsService {
  constructor(
    private readonly db: Database,
    private readonly jobs: JobQueue,
    private readonly analyses: AnalysesService,
  ) {}

  /** The same data and seed give the same result, so where nothing has changed the latest run is the answer. */
  async start(caller: Caller, name: string, { waitS }: Wait): Promise<Run> {
    const { id: analysisId, studyId, definition: declared } = await this.analyses.get(caller, name);
    const definition = await withPredictors(this.db, studyId, declared);
    const otherId = holdoutStudyOf(definition);
    const run = await this.db.$transaction(async (tx) => {
      const latest = await lockLatestRun(tx, analysisId);
      const { revision } = await tx.study.findUniqueOrThrow({ where: { id: studyId } });
      const holdoutRevision = otherId === null ? null : (await requireHoldoutStudy(tx, caller, otherId)).revision;
      const unchanged =
        latest?.studyRevision === revision &&
        digestOf(latest.versions, latest.definition, latest.holdoutRevision) ===
          digestOf(VERSIONS, definition, holdoutRevision);
      if (unchanged && latest.job.status !== 'cancelled' && (problemOf(latest.job)?.isRefusal ?? true)) return latest;
      // Those who run the other study should see that its data was read, and by whom.
      if (otherId !== null) await audit(tx, { accountId: caller.accountId, studyId: otherId }, 'study.holdout', null);
      return createRun(tx, caller.actingAs(...RESEARCHERS), analysisId, definition, holdoutRevision);
    });
    await this.jobs.startAndWait(run.job, waitS);
    return this.get(caller, run.id);
  }

  /** Workers see it within about a second, or after the fit that they are in. Asking again changes nothing. */
  async cancel(caller: Caller, id: string): Promise<Run> {
    const { job } = await this.get(caller, id);
    await this.db.$transaction(async (tx) => {
      const isUnfinished = await lockUnfinished(tx, job.id);
      const run = await tx.run.findUniqueOrThrow({ where: { id }, include: { job: true } });
      if (run.job.status === 'cancelled') return;
      if (!isUnfinished || run.verdict !== null) throw new Problem('conflict', 'The run has ended already.');
      await abandonRun(tx, job.id);
      await endJob(tx, job.id, new Problem('cancelled', 'The run was cancelled.'));
      await audit(tx, caller, 'run.cancel', id);
    });
    return this.get(caller, id);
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

  get(caller: Caller, id: string): Promise<Run> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['run'], id, async (ids) => {
      const where = { id: { in: ids }, analysis: { studyId } };
      return answersBy(
        'run',
        await readSnapshot(this.db, (tx) => tx.run.findMany({ where, include: RUN_DETAILS })),
        toRun,
      );
    });
  }
}
