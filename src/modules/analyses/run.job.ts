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
import {
  crossValidation,
  permutationTest,
  verdictOf,
  type Steps,
  type Validation,
} from '../../science/learn/validation.js';
import { extractFeatures } from '../features/extract.job.js';
import type { Outcome } from './runs.dto.js';
import { readStudyData, type StudyData } from './study-data.js';

interface Trained {
  dataset: Dataset;
  validation: Validation;
  model: StoredModel;
}

const CHECK_INTERVAL_MS = 500;

export const runJob: JobHandler = {
  async run(context) {
    const { db, job } = context;
    const run = await db.run.findUniqueOrThrow({ where: { jobId: job.id } });
    if (run.verdict !== null) return;
    await extractFeatures(context);
    // It starts over whenever someone withdraws, so that no model is stored, tested or served with their data in it.
    while (!(await attemptRun(context, run.id, run.definition as object as AnalysisDefinition)));
  },
};

/** Says whether it finished. */
async function attemptRun(
  { db, vault, job, report }: JobContext,
  runId: string,
  definition: AnalysisDefinition,
): Promise<boolean> {
  const { studyId } = job;
  await report('cross-validating', 0);
  const data = await readSnapshot(db, (tx) => readStudyData(tx, vault, studyId));
  if (data.candidates.length === 0) {
    throw new Problem(
      'cannot-validate',
      "The study has no recording whose consent covers training, and that is neither a pilot's nor excluded.",
    );
  }
  const isCurrent = async (tx: Transaction): Promise<boolean> =>
    (await tx.study.count({ where: { id: studyId, erasures: data.erasures } })) > 0;
  const ifCurrent = (write: (tx: Transaction) => Promise<void>): Promise<boolean> =>
    holdStudy(db, studyId, async (tx) => (await isCurrent(tx)) && write(tx).then(() => true));
  const follow = async <Result>(steps: Steps<Result>, stage: string): Promise<Result | null> => {
    for (let checkedMs = Date.now(); ;) {
      const step = steps.next();
      if (step.done) return step.value;
      await report(stage, step.value.done / step.value.atMost);
      if (Date.now() - checkedMs < CHECK_INTERVAL_MS) continue;
      if (!(await isCurrent(db))) return null;
      checkedMs = Date.now();
    }
  };

  const dataset = buildDataset(definition, data.candidates, LEARNABLE_FEATURES, data.context);
  const validation = await follow(crossValidation(dataset, definition), 'cross-validating');
  if (!validation) return false;
  const trained = { dataset, validation, model: fitModel(dataset, definition) };
  if (!(await ifCurrent((tx) => store(tx, runId, data, trained)))) return false;

  const auc = validation.scores.auc.value;
  const test = await follow(permutationTest(dataset, definition, auc), 'testing against chance');
  if (!test) return false;
  const verdict = verdictOf(auc, test.pValue);
  return ifCurrent(async (tx) => {
    await tx.run.update({ where: { id: runId }, data: { ...test, verdict } });
    await audit(tx, job, 'run.finish', runId, { verdict });
  });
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
    data: {
      studyRevision: data.revision,
      goldRevisions: data.goldRevisions,
      outcome: asJson(toOutcome(trained, data)),
    },
  });
}

function toOutcome({ dataset, validation }: Trained, { leftOut }: StudyData): Outcome {
  return {
    rows: dataset.rows.length,
    participants: new Set(dataset.rows.map((row) => row.participant)).size,
    classes: Object.fromEntries(validation.scores.perClass.map(({ name, rows }) => [name, rows])),
    cuts: dataset.cuts,
    leftOut: { ...leftOut, ...dataset.leftOut },
    features: dataset.featureNames,
    ruledOut: dataset.ruledOut,
    folds: validation.foldCount,
    learnerOfFold: validation.learnerOfFold,
    ...validation.scores,
  };
}
