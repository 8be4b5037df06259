import { v7 as uuid } from 'uuid';
import { audit } from '../../platform/audit.js';
import { insertNew } from '../../platform/database/bulk.js';
import { asJson, holdStudy, readSnapshot, type Transaction } from '../../platform/database/database.js';
import { Problem } from '../../platform/errors/problem.js';
import type { JobContext, JobHandler } from '../../platform/jobs/job-runner.js';
import { inBatches } from '../../science/collections.js';
import { LEARNABLE_FEATURES } from '../../science/feature-sets.js';
import { buildDataset, type Dataset } from '../../science/learn/dataset.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import { fitModel, type StoredModel } from '../../science/learn/model.js';
import { crossValidate, permutationTest, verdictOf, type Validation } from '../../science/learn/validation.js';
import { extractFeatures } from '../features/extract.job.js';
import {
  consentLostSince,
  scopesInStudy,
  usableRecordings,
  type ScopesByParticipant,
} from '../participants/consent.js';
import { readCandidates, type StoredCandidate } from './candidates.js';
import type { Outcome } from './runs.dto.js';

interface StudyData {
  revision: number;
  scopes: ScopesByParticipant;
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
    const test = permutationTest(dataset, definition, auc);
    let step = test.next();
    for (; !step.done; step = test.next()) await report('testing against chance', step.value.done / step.value.atMost);
    const verdict = verdictOf(auc, step.value.pValue);
    await db.$transaction(async (tx) => {
      await tx.run.update({ where: { id: run.id }, data: { ...step.value, verdict } });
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
    const trained = { dataset, validation: crossValidate(dataset, definition), model: fitModel(dataset, definition) };
    const stored = await holdStudy(db, studyId, async (tx) => {
      if ((await consentLostSince(tx, studyId, data.scopes)).length > 0) return false;
      await store(tx, runId, data, trained);
      return true;
    });
    if (stored) return trained;
  }
}

async function readStudyData(tx: Transaction, studyId: string): Promise<StudyData> {
  const { revision } = await tx.study.findUniqueOrThrow({ where: { id: studyId } });
  const recordings = await tx.recording.findMany({
    where: usableRecordings(studyId, 'training'),
    select: { id: true },
  });
  return {
    revision,
    scopes: await scopesInStudy(tx, studyId),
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
