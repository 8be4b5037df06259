import type { Transaction } from '../../platform/database/database.js';
import { groupBy, inBatches } from '../../science/collections.js';
import type { DatasetRow } from '../../science/learn/dataset.js';
import type { Equipment } from '../../science/learn/equipment.js';
import type { Setup } from '../../science/streams.js';
import type { StudyData } from '../analyses/study-data.js';
import { gazeSummaries } from '../gaze/current-gaze.js';
import { planGaze } from '../gaze/gaze-plan.js';
import { Screen } from '../studies/studies.dto.js';

const RECORDINGS_PER_READ = 500;

/** The screens and sampling rates of the recordings that these rows come from. */
export async function readEquipment(
  tx: Transaction,
  { studyId, candidates }: StudyData,
  rows: DatasetRow[],
): Promise<Equipment[]> {
  const rowsOf = groupBy(rows, (row) => row.participant);
  const used = candidates.filter(({ participant, task, attempt }) =>
    rowsOf.get(participant)?.some((row) => row.task === null || (row.task === task && row.attempt === attempt)),
  );
  const { screen } = await tx.study.findUniqueOrThrow({ where: { id: studyId }, select: { screen: true } });
  const equipment: Equipment[] = [];
  for (const batch of inBatches(used, RECORDINGS_PER_READ)) {
    const ids = batch.map(({ recordingId }) => recordingId);
    const setupOf = new Map((await planGaze(tx, studyId, ids)).map(({ recordingId, setup }) => [recordingId, setup]));
    const summaries = await gazeSummaries(tx, studyId, ids);
    for (const { id, setup } of await tx.recording.findMany({ where: { id: { in: ids } } })) {
      const known = setupOf.get(id) ?? { ...(screen as Screen | null), ...(setup as Setup | null) };
      equipment.push({ ...known, rateHz: summaries.get(id)?.quality?.rateHz });
    }
  }
  return equipment;
}
