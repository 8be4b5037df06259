import { Injectable } from '@nestjs/common';
import type { Recording as RecordingRow } from '../../generated/prisma/client.js';
import type { Stream } from '../../generated/prisma/enums.js';
import type { Table } from '../../platform/api/csv.js';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { refuseInput } from '../../platform/api/validate-input.js';
import { audit } from '../../platform/audit.js';
import { answersBy, type Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { changeStudy, Database, readSnapshot, type Transaction } from '../../platform/database/database.js';
import { saveByApi } from '../../platform/database/save-by-api.js';
import { Vault } from '../../platform/vault.js';
import { usableRecordings } from '../consents/consent-gate.js';
import type { ExportFilter } from '../participants/participants.dto.js';
import { requireConsenting } from '../participants/require-participant.js';
import { readEvents, readFixations } from './chunks.js';
import { recordingsInOrder, requireRecording, WITH_NAMES, type NamedRecording } from './find-recordings.js';
import { recordingAttributes } from './recording-attributes.js';
import { recordingTable, type RowsOfRecording } from './recording-table.js';
import type { Recording, RecordingFilter, RecordingPage, SaveRecording } from './recordings.dto.js';

@Injectable()
export class RecordingsService {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
  ) {}

  async list(caller: Caller, filter: RecordingFilter): Promise<RecordingPage> {
    const where = {
      AND: [
        usableRecordings(caller.studyAs(...RESEARCHERS)),
        { participant: { code: filter.participant }, task: { name: filter.task } },
      ],
    };
    const rows = await this.db.recording.findMany({ ...pageQuery(filter, where), include: WITH_NAMES });
    return toPage(filter, rows, await this.presenter(this.db, rows));
  }

  ofParticipant(caller: Caller, participantId: string, page: PageRequest): Promise<RecordingPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['recordings', page], participantId, async (ids) => {
      const participants = await this.db.participant.findMany({
        where: { studyId, id: { in: ids } },
        select: { id: true, recordings: { ...pageQuery(page, usableRecordings(studyId)), include: WITH_NAMES } },
      });
      const toRecording = await this.presenter(
        this.db,
        participants.flatMap(({ recordings }) => recordings),
      );
      return answersBy('participant', participants, ({ recordings }) => toPage(page, recordings, toRecording));
    });
  }

  async get(caller: Caller, id: string): Promise<Recording> {
    const row = await requireRecording(this.db, caller.studyAs(...RESEARCHERS), id);
    return (await this.presenter(this.db, [row]))(row);
  }

  save(caller: Caller, input: SaveRecording): Promise<Recording> {
    const studyId = caller.studyAs('coordinator');
    const { attempt, startMs, endMs, date, attributes } = input;
    return changeStudy(this.db, studyId, async (tx) => {
      const participant = await requireConsenting(tx, studyId, input.participant);
      const task = await saveByApi(tx, 'Task', { studyId, name: input.task });
      const key = { studyId, participantId: participant.id, taskId: task.id, attempt };
      const recording = await saveByApi(tx, 'Recording', key, { columns: { startMs, endMs, date }, attributes });
      if ((recording.endMs ?? Infinity) < (recording.startMs ?? -Infinity)) refuseInput('endMs', 'is before startMs.');
      await audit(tx, caller, 'recording.save', recording.id);
      return (await this.presenter(tx, [recording]))({ ...recording, participant, task });
    });
  }

  exportFixations(caller: Caller, filter: ExportFilter): Promise<Table> {
    const header = ['stimulus', 'start', 'end', 'duration', 'x', 'y'];
    return this.export(caller, filter, 'fixations', header, async (studyId, ids) => {
      const fixationsOf = await readFixations(this.db, studyId, ids);
      return (id) =>
        fixationsOf(id).map(({ stimulus, startMs, endMs, durationMs, x, y }) => [
          stimulus,
          startMs,
          endMs,
          durationMs,
          x,
          y,
        ]);
    });
  }

  exportEvents(caller: Caller, filter: ExportFilter): Promise<Table> {
    const header = ['stimulus', 'time', 'type', 'x', 'y', 'url', 'query', 'key', 'aoi'];
    return this.export(caller, filter, 'events', header, async (studyId, ids) => {
      const eventsOf = await readEvents(this.db, studyId, ids);
      return (id) =>
        eventsOf(id).map(({ stimulus, timeMs, type, x, y, url, query, key, aoi }) => [
          stimulus,
          timeMs,
          type,
          x,
          y,
          url,
          query,
          key,
          aoi,
        ]);
    });
  }

  private async presenter(tx: Transaction, rows: RecordingRow[]): Promise<(row: NamedRecording) => Recording> {
    const attributesOf = await recordingAttributes(tx, this.vault, rows);
    return (row) => {
      const { id, studyId, participant, task, attempt, startMs, endMs, date, open, ending } = row;
      const names = { participant: participant.code, task: task.name, attempt };
      const answer = participant.scopes.includes('quotes') ? row.answer : null;
      return { id, studyId, ...names, startMs, endMs, date, open, ending, answer, attributes: attributesOf(row) };
    };
  }

  private async export(
    caller: Caller,
    filter: ExportFilter,
    table: Stream,
    header: string[],
    readBatch: (studyId: string, recordingIds: string[]) => Promise<RowsOfRecording>,
  ): Promise<Table> {
    const studyId = caller.studyAs(...RESEARCHERS);
    await audit(this.db, caller, 'study.export', null, { table });
    const recordings = await readSnapshot(this.db, (tx) => recordingsInOrder(tx, studyId, filter));
    return recordingTable(recordings, header, (ids) => readBatch(studyId, ids));
  }
}
