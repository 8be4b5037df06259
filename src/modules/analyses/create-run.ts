import type { Prisma } from '../../generated/prisma/client.js';
import { audit } from '../../platform/audit.js';
import type { InStudy } from '../../platform/auth/caller.js';
import { isPastRetention } from '../../platform/auth/study-lock.js';
import { asJson, lockName, type Transaction } from '../../platform/database/database.js';
import { createJob, UNFINISHED } from '../../platform/jobs/job-state.js';
import { VERSION } from '../../platform/version.js';
import { FEATURE_SETS } from '../../science/feature-sets.js';

export const VERSIONS = {
  sightline: VERSION,
  ...Object.fromEntries(Object.entries(FEATURE_SETS).map(([name, set]) => [name, set.version])),
};

export type RunWithJob = Prisma.RunGetPayload<{ include: { job: true } }>;

/** An analysis's latest run. No other is added until the transaction ends. */
export async function lockLatestRun(tx: Transaction, analysisId: string): Promise<RunWithJob | null> {
  await lockName(tx, `runs of ${analysisId}`);
  return tx.run.findFirst({ where: { analysisId }, orderBy: { number: 'desc' }, include: { job: true } });
}

export async function createRun(
  tx: Transaction,
  actor: InStudy,
  analysisId: string,
  definition: object,
): Promise<RunWithJob> {
  const number = ((await lockLatestRun(tx, analysisId))?.number ?? 0) + 1;
  const { revision: studyRevision } = await tx.study.findUniqueOrThrow({ where: { id: actor.studyId } });
  const { id: jobId } = await createJob(tx, actor, 'run');
  const run = await tx.run.create({
    data: { analysisId, number, definition: asJson(definition), versions: VERSIONS, studyRevision, jobId },
    include: { job: true },
  });
  await audit(tx, actor, 'run.start', run.id);
  return run;
}

/** Runs again each analysis whose serving model is retired, as that model was defined. A run under way starts over by itself. */
export async function startSuccessors(tx: Transaction, actor: InStudy, exceptRunIds: string[] = []): Promise<void> {
  const { state, retainUntil } = await tx.study.findUniqueOrThrow({ where: { id: actor.studyId } });
  if (state === 'closing' || isPastRetention({ state, retainUntil })) return;
  const servingOrComing = { OR: [{ verdict: { not: null } }, { job: { status: { in: UNFINISHED } } }] };
  const analyses = await tx.analysis.findMany({
    where: { studyId: actor.studyId },
    select: {
      runs: {
        where: servingOrComing,
        orderBy: { number: 'desc' },
        take: 1,
        include: { model: { select: { retiredAt: true } } },
      },
    },
    orderBy: { id: 'asc' },
  });
  for (const { id, analysisId, definition, verdict, model } of analyses.flatMap(({ runs }) => runs)) {
    if (verdict !== null && model?.retiredAt && !exceptRunIds.includes(id))
      await createRun(tx, actor, analysisId, definition as object);
  }
}
