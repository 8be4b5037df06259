import { v7 as uuid } from 'uuid';
import { audit } from '../../platform/audit.js';
import { insertNew } from '../../platform/database/bulk.js';
import { asJson, holdStudy, readSnapshot, type Transaction } from '../../platform/database/database.js';
import { Problem } from '../../platform/errors/problem.js';
import type { JobContext, JobHandler, ReportProgress } from '../../platform/jobs/job-runner.js';
import { inBatches } from '../../science/collections.js';
import { LEARNABLE_FEATURES } from '../../science/feature-sets.js';
import { buildDataset, type Dataset } from '../../science/learn/dataset.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import { fitModel, type StoredModel } from '../../science/learn/model.js';
import {
  crossValidation,
  permutationTest,
  verdictOf,
  type Steps,
  type Validation,
} from '../../science/learn/validation.js';
import { extractFeatures } from '../features/extract.job.js';
import { usableRecordings } from '../participants/consent.js';
import { readCandidates, type StoredCandidate } from './candidates.js';
import type { Outcome } from './runs.dto.js';

interface StudyData {
  revision: number;
  erasures: number;
  candidates: StoredCandidate[];
  noConsent: number;
}

interface Trained {
  dataset: Dataset;
  validation: Validation;
  model: StoredModel;
}

export const runJob: JobHandler = {
  async run(context) {
    const { db, job, report } = context;
    const run = await db.run.findUniqueOrThrow({ where: { jobId: job.id } });
    if (run.verdict !== null) return;
    const definition = run.definition as object as AnalysisDefinition;
    await extractFeatures(context);

    const { dataset, validation } = await trainAndStore(context, run.id, definition);
    const auc = validation.scores.auc.value;
    const test = await follow(permutationTest(dataset, definition, auc), 'testing against chance', report);
    const verdict = verdictOf(auc, test.pValue);
    await db.$transaction(async (tx) => {
      await tx.run.update({ where: { id: run.id }, data: { ...test, verdict } });
      await audit(tx, job, 'run.finish', run.id, { verdict });
    });
  },
};

/** Starts over if someone withdraws during training, so that no model is ever stored with their data in it. */
async function trainAndStore(
  { db, job: { studyId }, report }: JobContext,
  runId: string,
  definition: AnalysisDefinition,
): Promise<Trained> {
  for (;;) {
    await report('cross-validating', 0);
    const data = await readSnapshot(db, (tx) => readStudyData(tx, studyId));
    if (data.candidates.length === 0) {
      throw new Problem('cannot-validate', 'The study has no recording whose consent covers training.');
    }
    const dataset = buildDataset(definition, data.candidates, LEARNABLE_FEATURES);
    const validation = await follow(crossValidation(dataset, definition), 'cross-validating', report);
    const trained = { dataset, validation, model: fitModel(dataset, definition) };
    const stored = await holdStudy(db, studyId, async (tx) => {
      if (!(await tx.study.findUnique({ where: { id: studyId, erasures: data.erasures } }))) return false;
      await store(tx, runId, data, trained);
      return true;
    });
    if (stored) return trained;
  }
}

async function follow<Result>(steps: Steps<Result>, stage: string, report: ReportProgress): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await report(stage, step.value.done / step.value.atMost);
  }
}

async function readStudyData(tx: Transaction, studyId: string): Promise<StudyData> {
  const { revision, erasures } = await tx.study.findUniqueOrThrow({ where: { id: studyId } });
  const recordings = await tx.recording.findMany({
    where: usableRecordings(studyId, 'training'),
    select: { id: true },
  });
  return {
    revision,
    erasures,
    candidates: await readCandidates(
      tx,
      studyId,
      recordings.map((recording) => recording.id),
    ),
    noConsent: (await tx.recording.count({ where: { studyId } })) - recordings.length,
  };
}

async function store(tx: Transaction, runId: string, data: StudyData, trained: Trained): Promise<void> {
  const { dataset, validation, model } = trained;
  // An earlier attempt may have come this far. Its model never served, since the run had no verdict.
  await tx.runRow.deleteMany({ where: { runId } });
  await tx.model.deleteMany({ where: { runId } });

  const idOfCode = new Map(data.candidates.map(({ participant, participantId }) => [participant, participantId]));
  const rows = dataset.rows.map(({ participant, task, attempt, values, classIndex }, index) => ({
    id: uuid(),
    runId,
    participantId: idOfCode.get(participant),
    task,
    attempt,
    values,
    class: dataset.classNames[classIndex],
    fold: validation.foldOfRow[index],
    probabilities: validation.probabilities[index],
  }));
  for (const batch of inBatches(rows, 1000)) await insertNew(tx, 'RunRow', batch);
  await tx.model.create({ data: { runId, learner: model.learner, parameters: asJson(model) } });
  await tx.run.update({
    where: { id: runId },
    data: { studyRevision: data.revision, outcome: asJson(toOutcome(trained, data)) },
  });
}

function toOutcome({ dataset, validation }: Trained, { noConsent }: StudyData): Outcome {
  return {
    rows: dataset.rows.length,
    participants: new Set(dataset.rows.map((row) => row.participant)).size,
    classes: Object.fromEntries(validation.scores.perClass.map(({ name, rows }) => [name, rows])),
    cuts: dataset.cuts,
    leftOut: { noConsent, ...dataset.leftOut },
    features: dataset.featureNames,
    ruledOut: dataset.ruledOut,
    folds: validation.foldCount,
    learnerOfFold: validation.learnerOfFold,
    ...validation.scores,
  };
}
