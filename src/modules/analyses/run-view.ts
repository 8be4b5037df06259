import type { Prisma } from '../../generated/prisma/client.js';
import { toJob } from '../../platform/jobs/job.dto.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import type { Verdict } from '../../science/learn/validation.js';
import type { Outcome, Run } from './runs.dto.js';

export const RUN_DETAILS = {
  job: true,
  model: { omit: { parameters: true } },
  analysis: {
    select: {
      name: true,
      study: { select: { id: true, revision: true, schemes: { select: { name: true, goldRevision: true } } } },
    },
  },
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
    goldChanged: hasGoldChanged(row),
    job: toJob(row.job),
    outcome: row.outcome as Outcome | null,
    permutations,
    pValue,
    verdict: row.verdict as Verdict | null,
    model: model && { id: model.id, version: number, learner: model.learner, retiredAt: model.retiredAt },
    createdAt,
  };
}

function hasGoldChanged({
  definition,
  outcome,
  goldRevisions,
  analysis,
}: Prisma.RunGetPayload<{ include: typeof RUN_DETAILS }>): boolean {
  if (!outcome) return false;
  const { target, where } = definition as object as AnalysisDefinition;
  const used = [target.from, target.minus, ...Object.keys(where), ...(outcome as object as Outcome).features];
  const then = new Map(Object.entries(goldRevisions as Record<string, number>));
  return analysis.study.schemes.some(
    ({ name, goldRevision }) => used.includes(`label.${name}`) && (then.get(name) ?? 0) !== goldRevision,
  );
}
