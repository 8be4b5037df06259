import { Injectable } from '@nestjs/common';
import type { Stream } from '../../generated/prisma/enums.js';
import type { Table } from '../../platform/api/csv.js';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { refuseInput } from '../../platform/api/validate-input.js';
import { audit } from '../../platform/audit.js';
import { answersBy, type Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { changeStudy, Database, readSnapshot } from '../../platform/database/database.js';
import { saveByApi } from '../../platform/database/save-by-api.js';
import type { Attributes } from '../../science/formats/rows.js';
import { usableRecordings } from '../participants/consent.js';
import { requireConsenting } from '../participants/require-participant.js';
import { readEvents, readFixations } from './chunks.js';
import { recordingsInOrder, requireRecording, WITH_NAMES, type NamedRecording } from './find-recordings.js';
import { recordingTable, type RowsOfRecording } from './recording-table.js';
import type { Recording, RecordingFilter, RecordingPage, SaveRecording } from './recordings.dto.js';

@Injectable()
export class RecordingsService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, filter: RecordingFilter): Promise<RecordingPage> {
    const where = {
      AND: [
        usableRecordings(caller.studyAs(...RESEARCHERS)),
        { participant: { code: filter.participant }, task: { name: filter.task } },
      ],
    };
    return toPage(
      filter,
      await this.db.recording.findMany({ ...pageQuery(filter, where), include: WITH_NAMES }),
      toRecording,
    );
  }

  ofParticipant(caller: Caller, participantId: string, page: PageRequest): Promise<RecordingPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['recordings', page], participantId, async (ids) => {
      const participants = await this.db.participant.findMany({
        where: { studyId, id: { in: ids } },
        select: { id: true, recordings: { ...pageQuery(page, usableRecordings(studyId)), include: WITH_NAMES } },
      });
      return answersBy('participant', participants, ({ recordings }) => toPage(page, recordings, toRecording));
    });
  }

  async get(caller: Caller, id: string): Promise<Recording> {
    return toRecording(await requireRecording(this.db, caller.studyAs(...RESEARCHERS), id));
  }

  save(caller: Caller, input: SaveRecording): Promise<Recording> {
    const studyId = caller.studyAs('coordinator');
    const { attempt, startMs, endMs, attributes } = input;
    return changeStudy(this.db, studyId, async (tx) => {
      const participant = await requireConsenting(tx, studyId, input.participant);
      const task = await saveByApi(tx, 'Task', { studyId, name: input.task });
      const key = { studyId, participantId: participant.id, taskId: task.id, attempt };
      const recording = await saveByApi(tx, 'Recording', key, { columns: { startMs, endMs }, attributes });
      if ((recording.endMs ?? Infinity) < (recording.startMs ?? -Infinity)) refuseInput('endMs', 'is before startMs.');
      await audit(tx, caller, 'recording.save', recording.id);
      return toRecording({ ...recording, participant, task });
    });
  }

  exportFixations(caller: Caller): Promise<Table> {
    const header = ['stimulus', 'start', 'end', 'duration', 'x', 'y'];
    return this.export(caller, 'fixations', header, async (studyId, ids) => {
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

  exportEvents(caller: Caller): Promise<Table> {
    const header = ['stimulus', 'time', 'type', 'x', 'y', 'url', 'query', 'key', 'aoi'];
    return this.export(caller, 'events', header, async (studyId, ids) => {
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

  private async export(
    caller: Caller,
    table: Stream,
    header: string[],
    readBatch: (studyId: string, recordingIds: string[]) => Promise<RowsOfRecording>,
  ): Promise<Table> {
    const studyId = caller.studyAs(...RESEARCHERS);
    await audit(this.db, caller, 'study.export', null, { table });
    const recordings = await readSnapshot(this.db, (tx) => recordingsInOrder(tx, studyId));
    return recordingTable(recordings, header, (ids) => readBatch(studyId, ids));
  }
}

function toRecording({
  id,
  studyId,
  participant,
  task,
  attempt,
  startMs,
  endMs,
  attributes,
}: NamedRecording): Recording {
  return {
    id,
    studyId,
    participant: participant.code,
    task: task.name,
    attempt,
    startMs,
    endMs,
    attributes: attributes as Attributes,
  };
}
