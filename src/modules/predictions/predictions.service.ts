import { Injectable } from '@nestjs/common';
import type { Prisma } from '../../generated/prisma/client.js';
import { pageQuery, type PageRequest, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import { answersBy, type Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database, readSnapshot, type Transaction } from '../../platform/database/database.js';
import { notFound, Problem, refuseInput } from '../../platform/errors/problem.js';
import { Vault } from '../../platform/vault.js';
import { FEATURE_SETS, setsAmong } from '../../science/feature-sets.js';
import { featureValues } from '../../science/learn/dataset.js';
import { predict, type StoredModel } from '../../science/learn/model.js';
import type { Verdict } from '../../science/learn/validation.js';
import { indexOfLargest } from '../../science/stats/descriptive.js';
import type { Value } from '../../science/values.js';
import { readCandidates } from '../analyses/candidates.js';
import { usableRecordings } from '../consents/consent-gate.js';
import { requireRecording } from '../recordings/find-recordings.js';
import type { Predict, Prediction, PredictionPage } from './predictions.dto.js';
import { refuseMissing, sentValues } from './sent-values.js';

const WITH_RUN = {
  run: {
    select: {
      number: true,
      verdict: true,
      versions: true,
      analysis: { select: { name: true, study: { select: { simulated: true } } } },
    },
  },
} as const;
type ModelRow = Prisma.ModelGetPayload<{ include: typeof WITH_RUN }>;

@Injectable()
export class PredictionsService {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
  ) {}

  async predict(caller: Caller, analysis: string, input: Predict): Promise<Prediction> {
    const studyId = caller.studyAs(...RESEARCHERS, 'client');
    const hasData = [input.fixations, input.values, input.task].some((part) => part !== undefined);
    if (hasData === (input.recordingId !== undefined))
      refuseInput('recordingId', 'send either it, or fixations and values.');
    const model = await this.servingModel(studyId, analysis, input.modelVersion);
    if (input.recordingId) return this.predictStored(caller, studyId, model, input.recordingId);
    const values = await sentValues(this.db, studyId, parametersOf(model).featureNames, input);
    return toPrediction(model, { probabilities: probabilitiesOf(model, values), seenInTraining: false });
  }

  ofRecording(caller: Caller, recordingId: string, page: PageRequest): Promise<PredictionPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['predictions', page], recordingId, async (ids) => {
      const predictions = {
        ...pageQuery(page, { model: { retiredAt: null } }),
        include: { model: { include: WITH_RUN } },
      };
      const recordings = await this.db.recording.findMany({
        where: { ...usableRecordings(studyId), id: { in: ids } },
        select: { id: true, predictions },
      });
      return answersBy('recording', recordings, (recording) =>
        toPage(page, recording.predictions, (row) => toPrediction(row.model, row)),
      );
    });
  }

  private async predictStored(
    caller: Caller,
    studyId: string,
    model: ModelRow,
    recordingId: string,
  ): Promise<Prediction> {
    const [candidate] = await readSnapshot(this.db, (tx) => readCandidates(tx, this.vault, studyId, [recordingId]));
    const { participantId } = candidate ?? notFound(`recording ${recordingId}`);
    const answer = {
      probabilities: probabilitiesOf(model, featureValues(parametersOf(model).featureNames, candidate)),
      seenInTraining: await mayHaveSeen(this.db, model.runId, participantId),
    };
    await this.db.$transaction(async (tx) => {
      // Holds off an erasure until the row is there for it to reach, without waiting for the study's imports.
      await tx.$executeRaw`SELECT 1 FROM "Recording" WHERE id = ${recordingId}::uuid FOR KEY SHARE`;
      await requireRecording(tx, studyId, recordingId);
      const { id } = await tx.prediction.upsert({
        where: { recordingId_modelId: { recordingId, modelId: model.id } },
        create: { recordingId, modelId: model.id, participantId, ...answer },
        update: answer,
      });
      await audit(tx, caller, 'prediction.make', id);
    });
    return toPrediction(model, answer);
  }

  /** The latest finished model. If that is retired there is no falling back, since an older one may mean something else. */
  private async servingModel(studyId: string, name: string, version?: number): Promise<ModelRow> {
    const model = await this.db.model.findFirst({
      where: { run: { analysis: { studyId, name }, number: version, verdict: { not: null } } },
      orderBy: { run: { number: 'desc' } },
      include: WITH_RUN,
    });
    if (model) {
      const flaw = whyUnfit(model);
      if (flaw) throw new Problem('no-model', `Model ${model.run.number} of "${name}" ${flaw}.`);
      return model;
    }
    if (!(await this.db.analysis.findFirst({ where: { studyId, name } }))) notFound(`analysis "${name}"`);
    if (version) notFound(`model ${version} of "${name}"`);
    throw new Problem('no-model', `No run of "${name}" has finished yet.`);
  }
}

/** Closing a study can take all of a run's rows, and then anyone may have been among them. */
async function mayHaveSeen(tx: Transaction, runId: string, participantId: string): Promise<boolean> {
  const has = async (where: Prisma.RunRowWhereInput): Promise<boolean> =>
    (await tx.runRow.findFirst({ where, select: { id: true } })) !== null;
  return (await has({ runId, participantId })) || !(await has({ runId }));
}

function whyUnfit(model: ModelRow): string | undefined {
  if (model.retiredAt)
    return 'is retired, since data that it was trained on may no longer be used. Its successor serves once a new run has finished';
  const trainedOn = model.run.versions as Record<string, unknown>;
  const changed = setsAmong(parametersOf(model).featureNames).find(
    (set) => trainedOn[set] !== FEATURE_SETS[set].version,
  );
  return changed && `was trained on another version of the "${changed}" features. Run the analysis again`;
}

function parametersOf(model: ModelRow): StoredModel {
  return model.parameters as object as StoredModel;
}

function probabilitiesOf(model: ModelRow, values: Value[]): number[] {
  if (values.every((value) => value === null))
    refuseMissing('', 'There is no value for any feature that the model uses.');
  return predict(parametersOf(model), values);
}

function toPrediction(
  model: ModelRow,
  { probabilities, seenInTraining }: { probabilities: number[]; seenInTraining: boolean },
): Prediction {
  const { classNames } = parametersOf(model);
  const { number, verdict, analysis } = model.run;
  return {
    class: classNames[indexOfLargest(probabilities)],
    probabilities: Object.fromEntries(classNames.map((name, index) => [name, probabilities[index]])),
    verdict: verdict as Verdict,
    analysis: analysis.name,
    modelId: model.id,
    modelVersion: number,
    seenInTraining,
    simulated: analysis.study.simulated,
  };
}
