import type { Prisma, Run as StoredRun } from '../../generated/prisma/client.js';
import { answersBy } from '../../platform/auth/caller.js';
import type { Transaction } from '../../platform/database/database.js';
import { Job, toJob } from '../../platform/jobs/job.dto.js';
import type { Verdict } from '../../science/learn/chance-test.js';
import type { PartKey } from '../../science/learn/parts.js';
import { definitionOf, namesBesideFeatures } from '../analyses/stored-definition.js';
import { PRODUCTION, productionVersionOf } from '../versions/production.js';
import { Findings } from './findings.dto.js';
import { Outcome } from './outcome.dto.js';
import { Model, Run, RunPart, SkippedPart } from './runs.dto.js';

export const RUN_DETAILS = {
  job: true,
  models: { omit: { parameters: true, findings: true, layout: true }, orderBy: { id: 'asc' } },
  analysis: {
    select: {
      name: true,
      ...PRODUCTION,
      study: {
        select: { id: true, revision: true, simulated: true, schemes: { select: { name: true, goldRevision: true } } },
      },
    },
  },
} as const;

type RunWithDetails = Prisma.RunGetPayload<{ include: typeof RUN_DETAILS }>;

/** What the procedure chose on all the rows. */
export type Choices = Pick<Model, 'learner' | 'settings' | 'features'>;

export type ScoredPart = RunPart & { outcome: Outcome; model: Model };

export function toRun(row: RunWithDetails): Run {
  const { id, number, createdAt, analysis } = row;
  const parts = row.models.map((model) => ({
    name: model.part,
    checkpointS: model.checkpointS,
    outcome: model.outcome as Outcome | null,
    permutations: model.permutations,
    pValue: model.pValue,
    verdict: model.verdict as Verdict | null,
    model: model.choices
      ? { id: model.id, version: number, ...(model.choices as object as Choices), retiredAt: model.retiredAt }
      : null,
  }));
  const whole = parts.find(({ name, checkpointS }) => name === null && checkpointS === null);
  const { outcome = null, permutations = null, pValue = null, model = null } = whole ?? {};
  return {
    id,
    studyId: analysis.study.id,
    analysis: analysis.name,
    number,
    definition: definitionOf(row),
    versions: row.versions as Record<string, string | number>,
    simulated: analysis.study.simulated,
    dataChanged: row.studyRevision !== analysis.study.revision,
    goldChanged: hasGoldChanged(row),
    job: { ...toJob(row.job), ...(row.job.status === 'running' && paceOf(row)) },
    outcome,
    permutations,
    pValue,
    verdict: whole ? whole.verdict : (row.verdict as Verdict | null),
    model,
    parts: parts.filter((part) => part !== whole),
    skipped: row.skipped as object as SkippedPart[],
    productionVersion: productionVersionOf(analysis),
    createdAt,
  };
}

/** The run's one model, or those of its parts, as far as they have scores. */
export function scoredParts(run: Run): ScoredPart[] {
  const { outcome, permutations, pValue, verdict, model } = run;
  const all = [{ name: null, checkpointS: null, outcome, permutations, pValue, verdict, model }, ...run.parts];
  return all.flatMap(({ outcome, model, ...part }) => (outcome && model ? { ...part, outcome, model } : []));
}

/** Such as "shop, the first 120 s". Empty for the model of all tasks and whole recordings. */
export function partTitle({ name, checkpointS }: PartKey): string {
  return [name, checkpointS && `the first ${checkpointS} s`].filter((words) => words !== null).join(', ');
}

export async function readFindings(tx: Transaction, modelIds: string[]): Promise<(modelId: string) => Findings | null> {
  const models = await tx.model.findMany({ where: { id: { in: modelIds } }, select: { id: true, findings: true } });
  return answersBy('model', models, ({ findings }) => findings as Findings | null);
}

/** The time still needed is that of the fits to come, at the mean time of a fit, over the workers that have been busy. */
function paceOf({ fitsDone, fitsExpected, busyMs, plannedAt }: StoredRun): Partial<Job> {
  if (!plannedAt || fitsDone === 0) return {};
  const workers = Math.max(1, busyMs / Math.max(1, Date.now() - plannedAt.getTime()));
  const remainingMs = (Math.max(0, fitsExpected - fitsDone) * busyMs) / fitsDone / workers;
  return {
    progress: Math.min(1, fitsDone / fitsExpected),
    remainingS: Math.min(2 ** 31 - 1, Math.ceil(remainingMs / 1000)),
  };
}

function hasGoldChanged(run: RunWithDetails): boolean {
  const outcomes = run.models.flatMap(({ outcome }) => (outcome as Outcome | null) ?? []);
  const features = outcomes.flatMap((outcome) => [...outcome.features, ...outcome.predictorFeatures]);
  if (features.length === 0) return false;
  const used = [...namesBesideFeatures(definitionOf(run)), ...features];
  const then = new Map(Object.entries(run.goldRevisions as Record<string, number>));
  return run.analysis.study.schemes.some(
    ({ name, goldRevision }) => used.includes(`label.${name}`) && (then.get(name) ?? 0) !== goldRevision,
  );
}
