import { Injectable } from '@nestjs/common';
import type { Prisma } from '../../generated/prisma/client.js';
import { plainColumns } from '../../platform/api/download.js';
import { pageQuery, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { changeStudy, Database, readSnapshot, type Transaction } from '../../platform/database/database.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { inBatches } from '../../science/collections.js';
import { batchOfRows, type ColumnBatch, type ExportTable } from '../../science/exports/table.js';
import { canonicalName, compareText } from '../../science/names.js';
import { answerColumns } from '../../science/questionnaires/answer-columns.js';
import type { Answers, Instrument } from '../../science/questionnaires/instrument.js';
import { checkWave, scoresOf } from '../../science/questionnaires/scores.js';
import { analysed, consenting } from '../consents/consent-gate.js';
import type { ExportFilter } from '../participants/participants.dto.js';
import { requireConsenting } from '../participants/require-participant.js';
import { admitAnswers, shownAnswers } from './own-words.js';
import type { QuestionnaireResponse, RecordResponse, ResponseFilter, ResponsePage } from './questionnaires.dto.js';
import { ScoreReader } from './score-reader.js';
import { readQuestionnaires, requireVersion } from './versions.js';

const WITH_OWNER = { participant: { select: { code: true, scopes: true } } } as const;
const RESPONSES_PER_READ = 500;

@Injectable()
export class ResponsesService {
  constructor(private readonly db: Database) {}

  list(caller: Caller, filter: ResponseFilter): Promise<ResponsePage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    const where = {
      participant: { ...consenting(), code: filter.participant },
      questionnaire: { studyId, name: filter.questionnaire && canonicalName(filter.questionnaire) },
      wave: filter.wave && canonicalName(filter.wave),
    };
    return readSnapshot(this.db, async (tx) =>
      toPage(
        filter,
        await tx.response.findMany({ ...pageQuery(filter, where), include: WITH_OWNER }),
        await presenter(tx, studyId),
      ),
    );
  }

  /** The same answers again are a success, and others a conflict, so that nothing is overwritten unseen. */
  record(caller: Caller, input: RecordResponse): Promise<QuestionnaireResponse> {
    const studyId = caller.studyAs('coordinator');
    const wave = input.wave === undefined ? '' : checkWave(input.wave);
    return changeStudy(this.db, studyId, async (tx) => {
      const participant = await requireConsenting(tx, studyId, input.participant);
      const { questionnaireId, number, instrument } = await requireVersion(
        tx,
        studyId,
        input.questionnaire,
        input.version,
      );
      const answers = admitAnswers(participant, instrument, {}, input.answers, !input.allowMissing);
      const key = { participantId: participant.id, questionnaireId, wave };
      let response = await tx.response.findFirst({ where: key });
      if (!response) {
        response = await tx.response.create({ data: { ...key, version: number, answers, complete: true } });
        await audit(tx, caller, 'response.record', response.id);
      } else if (!response.complete || digestOf(response.answers) !== digestOf(answers)) {
        throw new Problem(
          'already-exists',
          `They have other answers for this wave already. Delete response ${response.id} first.`,
        );
      }
      return (await presenter(tx, studyId))({ ...response, participant });
    });
  }

  delete(caller: Caller, id: string): Promise<void> {
    const studyId = caller.studyAs('coordinator');
    return changeStudy(this.db, studyId, async (tx) => {
      const { count } = await tx.response.deleteMany({ where: { id, questionnaire: { studyId } } });
      if (count === 0) notFound(`response ${id}`);
      await audit(tx, caller, 'response.delete', id);
    });
  }

  async export(caller: Caller, name: string, { pilots }: ExportFilter): Promise<ExportTable> {
    const studyId = caller.studyAs(...RESEARCHERS);
    const [questionnaire] = await readQuestionnaires(this.db, studyId, canonicalName(name));
    if (!questionnaire) notFound(`questionnaire "${name}"`);
    await audit(this.db, caller, 'study.export', null, { table: 'responses' });
    const where = {
      questionnaireId: questionnaire.id,
      version: { lte: questionnaire.versions.length },
      participant: analysed(pilots),
    };
    // The columns are those of every version, and each response fills its own version's.
    const { versions } = questionnaire;
    const headers = [
      ...new Set(
        versions
          .toReversed()
          .flatMap(answerColumns)
          .map(({ header }) => header),
      ),
    ];
    const columns = plainColumns(['participant', 'wave', 'version', 'complete', ...headers]);
    return { name, columns, batches: this.rows(versions, headers, where) };
  }

  private async *rows(
    versions: Instrument[],
    headers: string[],
    where: Prisma.ResponseWhereInput,
  ): AsyncGenerator<ColumnBatch> {
    const columnsOf = versions.map(
      (instrument) => new Map(answerColumns(instrument).map((column) => [column.header, column])),
    );
    const all = await this.db.response.findMany({ where, select: { id: true, wave: true, ...WITH_OWNER } });
    all.sort((a, b) => compareText(a.participant.code, b.participant.code) || compareText(a.wave, b.wave));
    for (const ids of inBatches(
      all.map(({ id }) => id),
      RESPONSES_PER_READ,
    )) {
      const rows = await this.db.response.findMany({ where: { ...where, id: { in: ids } }, include: WITH_OWNER });
      const table = rows
        .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
        .map(({ participant, wave, version, complete, answers }) => {
          const shown = shownAnswers(participant, versions[version - 1], answers as Answers);
          const cells = headers.map((header) => columnsOf[version - 1].get(header)?.read(shown) ?? null);
          return [participant.code, wave, version, Number(complete), ...cells];
        });
      yield batchOfRows(table);
    }
  }
}

async function presenter(
  tx: Transaction,
  studyId: string,
): Promise<(row: Prisma.ResponseGetPayload<{ include: typeof WITH_OWNER }>) => QuestionnaireResponse> {
  const toScored = await new ScoreReader(tx, studyId).scorer();
  return (row) => {
    const { id, participant, version, wave, complete, savedAt } = row;
    const scored = toScored(row);
    const content = {
      answers: shownAnswers(participant, scored.own, scored.answers),
      scores: complete ? scoresOf(scored) : {},
    };
    return {
      id,
      participant: participant.code,
      questionnaire: scored.questionnaire,
      version,
      wave,
      complete,
      ...content,
      savedAt,
    };
  };
}
