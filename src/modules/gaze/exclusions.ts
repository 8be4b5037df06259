import type { Recording } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { type ExclusionRules, reasonToExclude } from '../../science/gaze/exclusion.js';
import { gazeSummaries, type GazeSummary } from './current-gaze.js';

type Excludable = Pick<Recording, 'id' | 'excluded'>;

/** Why each of these recordings is left out, by hand or by a rule. Those that are not have no entry. */
export async function exclusionsAmong(
  tx: Transaction,
  studyId: string,
  recordings: Excludable[],
  summaries?: Map<string, GazeSummary>,
): Promise<Map<string, string>> {
  const study = await tx.study.findUniqueOrThrow({ where: { id: studyId }, select: { exclusion: true } });
  const rules = study.exclusion as ExclusionRules;
  if (Object.keys(rules).length > 0)
    summaries ??= await gazeSummaries(
      tx,
      studyId,
      recordings.map(({ id }) => id),
    );
  return new Map(
    recordings.flatMap(({ id, excluded }) => {
      const quality = summaries?.get(id)?.quality;
      const reason = excluded ?? (quality ? reasonToExclude(quality, rules) : null);
      return reason === null ? [] : [[id, reason] as const];
    }),
  );
}

export async function withoutExcluded<Row extends Excludable>(
  tx: Transaction,
  studyId: string,
  recordings: Row[],
): Promise<Row[]> {
  const excluded = await exclusionsAmong(tx, studyId, recordings);
  return recordings.filter(({ id }) => !excluded.has(id));
}

/** For a closing, which destroys what the rules look at. A reason in someone's own words could name the participant. */
export async function freezeExclusions(tx: Transaction, studyId: string): Promise<void> {
  const recordings = await tx.recording.findMany({ where: { studyId }, select: { id: true, excluded: true } });
  const ids = [...(await exclusionsAmong(tx, studyId, recordings)).keys()];
  await tx.$executeRaw`UPDATE "Recording" SET excluded = 'It was excluded before the study was closed.' WHERE id = ANY(${ids}::uuid[])`;
  await tx.study.update({ where: { id: studyId }, data: { exclusion: {} } });
}
