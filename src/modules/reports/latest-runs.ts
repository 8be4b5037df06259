import type { Transaction } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import { Findings } from '../runs/findings.dto.js';
import { readFindings, RUN_DETAILS, toRun } from '../runs/run-view.js';
import { Run, RunPart } from '../runs/runs.dto.js';
import type { AnalysisResult, ModelResult } from './results.dto.js';

export interface ReportedRun {
  run: Run;
  findingsOf: (modelId: string) => Findings | null;
}

/** Each analysis's latest run: of those named, in that order, or else of all. */
export async function latestRuns(tx: Transaction, studyId: string, names?: string[]): Promise<ReportedRun[]> {
  const analyses = await tx.analysis.findMany({
    where: { studyId, name: { in: names } },
    select: { name: true, runs: { orderBy: { number: 'desc' }, take: 1, include: RUN_DETAILS } },
    orderBy: { id: 'asc' },
  });
  const asked = names?.map(
    (name) => analyses.find((analysis) => analysis.name === name) ?? notFound(`analysis "${name}"`),
  );
  const rows = (asked ?? analyses).flatMap((analysis) => analysis.runs);
  const findingsOf = await readFindings(
    tx,
    rows.flatMap(({ models }) => models.map(({ id }) => id)),
  );
  return rows.map((row) => ({ run: toRun(row), findingsOf }));
}

export function toResult({ run, findingsOf }: ReportedRun): AnalysisResult {
  const { id: runId, definition, dataChanged, goldChanged, productionVersion, skipped, job } = run;
  const summary = { runId, definition, dataChanged, goldChanged, productionVersion, problem: job.problem };
  const resultOf = ({ outcome, verdict, pValue, permutations, model }: Run | RunPart): ModelResult => {
    if (!outcome || !model) return { verdict, pValue, permutations, model };
    // Storage scrambles the order of keys, and people read this file from the top.
    const { rows, participants, classes, auc, balancedAccuracy, ...details } = outcome;
    const headline = { rows, participants, classes, auc, balancedAccuracy, verdict, pValue, permutations };
    return { ...headline, model, ...details, findings: findingsOf(model.id) };
  };
  const withCheckpoints = (name: string | null, whole: ModelResult): ModelResult => {
    const own = run.parts.filter((part) => part.name === name && part.checkpointS !== null);
    const checkpoints = Object.fromEntries(own.map((part) => [String(part.checkpointS), resultOf(part)]));
    return definition.checkpointsS.length > 0 ? { ...whole, checkpoints } : whole;
  };
  const ofTasks = run.parts.flatMap((part) =>
    part.name !== null && part.checkpointS === null
      ? [[part.name, withCheckpoints(part.name, resultOf(part))] as const]
      : [],
  );
  const result =
    definition.per === null
      ? withCheckpoints(null, resultOf(run))
      : { ...resultOf(run), parts: Object.fromEntries(ofTasks) };
  return { ...result, skipped, ...summary };
}
