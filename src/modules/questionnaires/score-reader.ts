import type { Participant as ParticipantRow, Prisma, Response as ResponseRow } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { groupBy, inBatches } from '../../science/collections.js';
import type { Answers } from '../../science/questionnaires/instrument.js';
import type { ScoredResponse } from '../../science/questionnaires/marking.js';
import { describeScales } from '../../science/questionnaires/reliability.js';
import { valuesOf } from '../../science/questionnaires/scores.js';
import type { Values } from '../../science/values.js';
import { analysed } from '../consents/consent-gate.js';
import { readQuestionnaires, type StoredQuestionnaire } from './versions.js';

/** Scores responses as they are read, so that no score is ever stale. It keeps the questionnaires that it has met. */
export class ScoreReader {
  private questionnaires?: Map<string, StoredQuestionnaire>;

  constructor(
    private readonly tx: Transaction,
    private readonly studyId: string,
  ) {}

  /** These participants' `score.` and `answer.` values. */
  async read(participants: Pick<ParticipantRow, 'id' | 'frozenValues'>[]): Promise<(participantId: string) => Values> {
    const valuesById = new Map(participants.map(({ id, frozenValues }) => [id, frozenValues as Values]));
    for (const ids of inBatches([...valuesById.keys()], 5000)) {
      const responses = await this.completed({ id: { in: ids } });
      for (const [id, own] of groupBy(responses, ({ participantId }) => participantId))
        valuesById.set(id, valuesOf(own));
    }
    return (id) => valuesById.get(id) ?? {};
  }

  async completed(participant: Prisma.ParticipantWhereInput): Promise<(ScoredResponse & { participantId: string })[]> {
    const rows = await this.tx.response.findMany({
      where: { complete: true, participant: { ...participant, studyId: this.studyId } },
      orderBy: { id: 'asc' },
    });
    return rows.map(await this.scorer());
  }

  async scorer(): Promise<(row: ResponseRow) => ScoredResponse & { participantId: string }> {
    const questionnaires = (this.questionnaires ??= new Map(
      (await readQuestionnaires(this.tx, this.studyId)).map((stored) => [stored.id, stored]),
    ));
    return ({ participantId, questionnaireId, version, wave, answers }) => {
      const { name, versions } = questionnaires.get(questionnaireId) as StoredQuestionnaire;
      const instruments = { own: versions[version - 1], newest: versions[versions.length - 1] };
      return { participantId, questionnaire: name, wave, answers: answers as Answers, ...instruments };
    };
  }
}

export async function summariseScales(tx: Transaction, studyId: string): Promise<ReturnType<typeof describeScales>> {
  return describeScales(await new ScoreReader(tx, studyId).completed(analysed()));
}
