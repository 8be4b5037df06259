import type { Aoi as AoiRow } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { digestOf } from '../../platform/hash.js';
import { groupBy, inBatches } from '../../science/collections.js';
import { FEATURE_SETS, withFullNames } from '../../science/feature-sets.js';
import type { Value, Values } from '../../science/values.js';
import { usableChunks } from '../consents/consent-gate.js';
import { readFixations } from '../recordings/chunks.js';
import { RECORDINGS_PER_BATCH } from '../recordings/find-recordings.js';

/** One set's values for one recording, or null where the recording lacks what they are computed from. */
export interface SetValues {
  recordingId: string;
  participantId: string;
  set: string;
  key: string;
  values: Values | null;
}

export interface CurrentFeatures {
  /** A recording's values under their full names. */
  of(recordingId: string): Values;
  /** What was missing or stale, and so was computed now. */
  computed: SetValues[];
}

/**
 * The only way to read features. A stored row is used only if its key matches the set's version and the recording's
 * inputs as they are now, so a stale value cannot be served. `tx` must be a snapshot.
 */
export async function currentFeatures(
  tx: Transaction,
  studyId: string,
  recordingIds: string[],
): Promise<CurrentFeatures> {
  if (await isClosed(tx, studyId)) return frozenFeatures(tx, recordingIds);
  const chunks = await tx.chunk.findMany({
    where: { ...usableChunks(studyId, 'fixations'), recordingId: { in: recordingIds } },
    select: { id: true, recordingId: true, participantId: true, stimuli: true },
    orderBy: { id: 'asc' },
  });
  const aoisByStimulus = await readAois(
    tx,
    studyId,
    chunks.flatMap((chunk) => chunk.stimuli),
  );
  const wanted = [...groupBy(chunks, (chunk) => chunk.recordingId)].flatMap(([recordingId, own]) => {
    // Neither chunks nor AOIs ever change, so their ids stand for their content.
    const chunkIds = own.map((chunk) => chunk.id);
    const stimuli = [...new Set(own.flatMap((chunk) => chunk.stimuli))];
    const aoiIds = stimuli.map((stimulus) => aoisByStimulus.get(stimulus)?.map((aoi) => aoi.id));
    return Object.entries(FEATURE_SETS).map(([set, { version, usesAois }]) => ({
      recordingId,
      participantId: own[0].participantId,
      set,
      key: digestOf(set, version, chunkIds, usesAois && aoiIds),
    }));
  });

  const stored = await tx.featureRow.findMany({ where: { recordingId: { in: recordingIds } } });
  const valuesByKey = new Map(stored.map((row) => [row.key, row.values as Values | null]));
  const stale = groupBy(
    wanted.filter(({ key }) => !valuesByKey.has(key)),
    (row) => row.recordingId,
  );
  const computed: SetValues[] = [];
  for (const ids of inBatches([...stale.keys()], RECORDINGS_PER_BATCH)) {
    const fixationsOf = await readFixations(tx, studyId, ids);
    for (const id of ids) {
      const inputs = { fixations: fixationsOf(id), aoisByStimulus };
      for (const row of stale.get(id) ?? []) computed.push({ ...row, values: FEATURE_SETS[row.set].compute(inputs) });
    }
  }
  for (const { key, values } of computed) valuesByKey.set(key, values);

  const wantedOf = groupBy(wanted, (row) => row.recordingId);
  const entriesOf = ({ set, key }: Pick<SetValues, 'set' | 'key'>): [string, Value][] =>
    Object.entries(withFullNames(set, valuesByKey.get(key) ?? null));
  return { computed, of: (id) => Object.fromEntries((wantedOf.get(id) ?? []).flatMap(entriesOf)) };
}

export async function isClosed(tx: Transaction, studyId: string): Promise<boolean> {
  return (await tx.study.count({ where: { id: studyId, state: 'closed' } })) > 0;
}

/** Their inputs are gone, so the rows that closing left are all there is. */
async function frozenFeatures(tx: Transaction, recordingIds: string[]): Promise<CurrentFeatures> {
  const rowsOf = groupBy(
    await tx.featureRow.findMany({ where: { recordingId: { in: recordingIds } } }),
    (row) => row.recordingId,
  );
  const entriesOf = (id: string): [string, Value][] =>
    (rowsOf.get(id) ?? []).flatMap(({ set, values }) => Object.entries(withFullNames(set, values as Values | null)));
  return { computed: [], of: (id) => Object.fromEntries(entriesOf(id)) };
}

/** The AOIs that feature sets are given, by the name of their stimulus. */
export async function readAois(tx: Transaction, studyId: string, stimuli: string[]): Promise<Map<string, AoiRow[]>> {
  const rows = await tx.stimulus.findMany({
    where: { studyId, name: { in: [...new Set(stimuli)] } },
    select: { name: true, aois: { where: { kind: { not: 'word' } }, orderBy: { id: 'asc' } } },
  });
  return new Map(rows.map(({ name, aois }) => [name, aois]));
}
