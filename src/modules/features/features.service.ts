import { Injectable } from '@nestjs/common';
import type { Table } from '../../platform/api/csv.js';
import { audit } from '../../platform/audit.js';
import { answersBy, type Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database, readSnapshot } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import { createJob, JobQueue } from '../../platform/jobs/job-queue.js';
import { toJob, type Wait } from '../../platform/jobs/job.dto.js';
import { FEATURE_SETS } from '../../science/feature-sets.js';
import { usableChunks, usableRecordings } from '../consents/consent-gate.js';
import type { ExportFilter } from '../participants/participants.dto.js';
import { recordingsInOrder } from '../recordings/find-recordings.js';
import { recordingTable } from '../recordings/recording-table.js';
import { currentFeatures, isClosed } from './current-features.js';
import type { Extraction, Features } from './features.dto.js';

const EXPORT_WAIT_S = 20;

@Injectable()
export class FeaturesService {
  constructor(
    private readonly db: Database,
    private readonly jobs: JobQueue,
  ) {}

  async extract(caller: Caller, { waitS }: Wait): Promise<Extraction> {
    const studyId = caller.studyAs(...RESEARCHERS);
    const job = await this.db.$transaction(async (tx) => {
      const waiting = await tx.job.findFirst({ where: { studyId, kind: 'extraction', status: 'queued' } });
      return waiting ?? createJob(tx, caller.actingAs(...RESEARCHERS), 'extraction');
    });
    return { job: toJob(await this.jobs.startAndWait(job, waitS)) };
  }

  async extraction(caller: Caller, id: string): Promise<Extraction> {
    const where = { id, studyId: caller.studyAs(...RESEARCHERS), kind: 'extraction' as const };
    return { job: toJob((await this.db.job.findUnique({ where })) ?? notFound(`extraction ${id}`)) };
  }

  ofRecording(caller: Caller, recordingId: string): Promise<Features> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['features'], recordingId, (ids) =>
      readSnapshot(this.db, async (tx) => {
        const where = { ...usableRecordings(studyId), id: { in: ids } };
        const recordings = await tx.recording.findMany({ where, select: { id: true } });
        const features = await currentFeatures(tx, studyId, ids);
        return answersBy('recording', recordings, ({ id }) => ({ values: features.of(id) }));
      }),
    );
  }

  async export(caller: Caller, filter: ExportFilter): Promise<Table> {
    const studyId = caller.studyAs(...RESEARCHERS);
    // Only to have a worker do the computing: the values below are current whether or not it has finished.
    await this.extract(caller, { waitS: EXPORT_WAIT_S });
    await audit(this.db, caller, 'study.export', null, { table: 'features' });
    const recordings = await readSnapshot(this.db, (tx) => recordingsInOrder(tx, studyId, filter));
    const names = await this.namesAllowedByData(studyId);
    return recordingTable(recordings, names, async (ids) => {
      const features = await readSnapshot(this.db, (tx) => currentFeatures(tx, studyId, ids));
      return (id) => {
        const values = features.of(id);
        return [names.map((name) => values[name] ?? null)];
      };
    });
  }

  private async namesAllowedByData(studyId: string): Promise<string[]> {
    const select = { id: true };
    const hasFixations = (await isClosed(this.db, studyId))
      ? await this.db.featureRow.findFirst({ where: { recording: { studyId } } })
      : await this.db.chunk.findFirst({ where: usableChunks(studyId, 'fixations'), select });
    const hasAois = await this.db.aoi.findFirst({ where: { stimulus: { studyId }, kind: { not: 'word' } }, select });
    return Object.entries(FEATURE_SETS)
      .filter(([, set]) => hasFixations && (hasAois || !set.usesAois))
      .flatMap(([name, set]) => set.features.map((feature) => `${name}.${feature}`));
  }
}
