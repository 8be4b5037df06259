import type { Random } from '../stats/random.js';
import { rowsByParticipant, type Table } from './table.js';

/** Each row's class under a permutation that cuts its tie to the features, and keeps how classes cluster in people. */
export function permuteLabels({ classOfRow, participantOfRow }: Table, random: Random): Int32Array {
  const participants = rowsByParticipant(participantOfRow);
  const permuted = new Int32Array(classOfRow.length);

  if (participants.every((rows) => rows.every((row) => classOfRow[row] === classOfRow[rows[0]]))) {
    random.shuffled(participants).forEach((donor, i) => {
      for (const row of participants[i]) permuted[row] = classOfRow[donor[0]];
    });
    return permuted;
  }

  for (const rowCount of new Set(participants.map((rows) => rows.length))) {
    const peers = participants.filter((rows) => rows.length === rowCount);
    random.shuffled(peers).forEach((donor, i) => {
      random.shuffled(donor).forEach((row, j) => (permuted[peers[i][j]] = classOfRow[row]));
    });
  }
  return permuted;
}
