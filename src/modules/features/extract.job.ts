import { recordset, refreshStatistics } from '../../platform/database/bulk.js';
import { holdStudy, readSnapshot, type Transaction } from '../../platform/database/database.js';
import type { JobContext, JobHandler, ReportProgress } from '../../platform/jobs/job-runner.js';
import { inBatches } from '../../science/collections.js';
import { usableRecordings } from '../consents/consent-gate.js';
import { currentFeatures, type SetValues } from './current-features.js';

const RECORDINGS_PER_STEP = 100;

/** Stores the features that are missing or stale. */
export async function extractFeatures({ db, job: { studyId }, report }: JobContext): Promise<void> {
  for await (const ids of recordingsInSteps(db, studyId, report)) {
    const { computed } = await readSnapshot(db, (tx) => currentFeatures(tx, studyId, ids));
    if (computed.length > 0) await holdStudy(db, studyId, (tx) => store(tx, studyId, computed));
  }
}

/** For a closing: leaves exactly the current features stored, under keys that tell nothing of their inputs. */
export async function freezeFeatures(tx: Transaction, studyId: string, report: ReportProgress): Promise<void> {
  const ofStudy = { recording: { studyId } };
  await tx.featureRow.deleteMany({ where: ofStudy });
  for await (const ids of recordingsInSteps(tx, studyId, report)) {
    await store(tx, studyId, (await currentFeatures(tx, studyId, ids)).computed);
  }
  await tx.featureRow.updateMany({ where: ofStudy, data: { key: 'frozen' } });
}

async function* recordingsInSteps(tx: Transaction, studyId: string, report: ReportProgress): AsyncGenerator<string[]> {
  const recordings = await tx.recording.findMany({ where: usableRecordings(studyId), select: { id: true } });
  let done = 0;
  for (const batch of inBatches(recordings, RECORDINGS_PER_STEP)) {
    await report('extracting features', done / recordings.length);
    yield batch.map((recording) => recording.id);
    done += batch.length;
  }
}

async function store(tx: Transaction, studyId: string, computed: SetValues[]): Promise<void> {
  // Someone may have withdrawn since the snapshot.
  const present = await tx.recording.findMany({
    where: { ...usableRecordings(studyId, 'gaze'), id: { in: computed.map((row) => row.recordingId) } },
    select: { id: true },
  });
  const presentIds = new Set(present.map((recording) => recording.id));
  const rows = computed.filter((row) => presentIds.has(row.recordingId));
  await tx.$executeRaw`
    INSERT INTO "FeatureRow" ("recordingId", "participantId", set, key, values)
    SELECT "recordingId", "participantId", set, key, coalesce(values, 'null') FROM ${recordset('FeatureRow', rows)}
    ON CONFLICT ("recordingId", set) DO UPDATE SET key = excluded.key, values = excluded.values`;
  await refreshStatistics(tx);
}

export const extractionJob: JobHandler = { run: extractFeatures };
