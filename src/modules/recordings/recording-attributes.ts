import type { Recording as RecordingRow } from '../../generated/prisma/client.js';
import { DAY_MS } from '../../platform/calendar.js';
import type { Transaction } from '../../platform/database/database.js';
import type { Vault } from '../../platform/vault.js';
import { groupBy } from '../../science/collections.js';
import type { Attributes } from '../../science/formats/rows.js';
import { ageInYears, dateOfInstant } from '../../science/participants/dates.js';
import { identityOf } from '../identities/stored-identities.js';

/** An earlier time, 1973, is on a tracker's own clock and tells no date. */
export const EARLIEST_INSTANT_MS = 1e11;

type Dated = Pick<RecordingRow, 'id' | 'participantId' | 'date' | 'startMs' | 'attributes'>;

/**
 * Recordings' attributes, with `age` derived where the date of birth and the day of the recording are known. It is in
 * completed years, since a finer one would tell analysts the date of birth.
 */
export async function recordingAttributes(
  tx: Transaction,
  vault: Vault,
  recordings: Dated[],
): Promise<(recording: Dated) => Attributes> {
  const participantIds = [...new Set(recordings.map((recording) => recording.participantId))];
  const identities = await tx.identity.findMany({ where: { participantId: { in: participantIds } } });
  const bornOn = new Map(
    [...groupBy(identities, (row) => row.participantId)].map(([id, own]) => [
      id,
      identityOf(vault, { identities: own }).dateOfBirth,
    ]),
  );
  const streams = await tx.chunk.groupBy({
    by: ['recordingId'],
    where: {
      participantId: { in: participantIds.filter((id) => bornOn.get(id)) },
      startMs: { gt: EARLIEST_INSTANT_MS },
    },
    _min: { startMs: true },
  });
  const streamStartMs = new Map(streams.map(({ recordingId, _min }) => [recordingId, _min.startMs]));

  return ({ id, participantId, date, startMs, attributes }) => {
    const dateOfBirth = bornOn.get(participantId);
    // A time in the future is on some other clock too, such as one of microseconds.
    const instantMs = [startMs, streamStartMs.get(id)].find(
      (ms) => ms && ms > EARLIEST_INSTANT_MS && ms < Date.now() + DAY_MS,
    );
    const day = date ?? (instantMs ? dateOfInstant(instantMs) : null);
    const derived = dateOfBirth && day && day >= dateOfBirth && { age: ageInYears(dateOfBirth, day) };
    return { ...derived, ...(attributes as Attributes) };
  };
}
