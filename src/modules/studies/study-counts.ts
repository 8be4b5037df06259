import type { Stream } from '../../generated/prisma/enums.js';
import type { Transaction } from '../../platform/database/database.js';
import { NOT_WITHDRAWN, usableChunks, usableRecordings } from '../consents/consent-gate.js';
import type { Counts } from './studies.dto.js';

/** Counts only the data that consent covers, since nothing else is ever used. */
export async function countStudy(tx: Transaction, studyId: string): Promise<Counts> {
  const rowsOf = async (stream: Stream): Promise<number> => {
    const { _sum } = await tx.chunk.aggregate({ where: usableChunks(studyId, stream), _sum: { rowCount: true } });
    return _sum.rowCount ?? 0;
  };
  return {
    participants: await tx.participant.count({ where: { studyId, ...NOT_WITHDRAWN } }),
    recordings: await tx.recording.count({ where: usableRecordings(studyId) }),
    // No format that is read holds samples.
    samples: 0,
    fixations: await rowsOf('fixations'),
    events: await rowsOf('events'),
    labels: await tx.label.count({ where: { recording: usableRecordings(studyId) } }),
  };
}
