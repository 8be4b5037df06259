import type { Prisma } from '../../generated/prisma/client.js';
import { toJob } from '../../platform/jobs/job.dto.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import type { Verdict } from '../../science/learn/validation.js';
import type { Outcome, Run } from './runs.dto.js';

export const RUN_DETAILS = {
  job: true,
  model: { omit: { parameters: true } },
  analysis: { select: { name: true, study: { select: { id: true, revision: true } } } },
} as const;

export function toRun(row: Prisma.RunGetPayload<{ include: typeof RUN_DETAILS }>): Run {
  const { id, number, permutations, pValue, createdAt, analysis, model } = row;
  return {
    id,
    studyId: analysis.study.id,
    analysis: analysis.name,
    number,
    definition: row.definition as object as AnalysisDefinition,
    dataChanged: row.studyRevision !== analysis.study.revision,
    job: toJob(row.job),
    outcome: row.outcome as Outcome | null,
    permutations,
    pValue,
    verdict: row.verdict as Verdict | null,
    model: model && { id: model.id, version: number, learner: model.learner, retiredAt: model.retiredAt },
    createdAt,
  };
}
