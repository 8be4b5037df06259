import type { Transaction } from '../../platform/database/database.js';
import { IMPRESSIONS } from '../../science/adverts/impression.js';
import { groupBy } from '../../science/collections.js';
import { InputError } from '../../science/input-error.js';
import type { Target } from '../../science/learn/target-definition.js';
import { outcomesOf } from '../../science/learn/target.js';
import type { StoredCandidate } from '../analyses/candidates.js';
import { definitionOf } from '../analyses/stored-definition.js';
import { inShape } from '../analyses/unit-candidates.js';

const BY_LABEL: Target = { from: 'label.impression' };

/**
 * Whether each advert of a page left an impression: by the target of the study's first analysis of impressions, or else
 * by the gold labels of the scheme `impression`.
 */
export async function readImpressions(
  tx: Transaction,
  studyId: string,
  recordings: StoredCandidate[],
): Promise<(recordingId: string, stimulus: string) => Record<string, boolean>> {
  const analyses = await tx.analysis.findMany({ where: { studyId }, orderBy: { id: 'asc' } });
  const declared = analyses.map((analysis) => definitionOf(analysis).target).find((target) => target.impression);
  if (!declared && !(await tx.scheme.findFirst({ where: { studyId, name: 'impression' } }))) return () => ({});

  const areas = await inShape(tx, studyId, recordings, { unit: 'aoi', checkpointsS: [] });
  const adverts = areas.filter(({ values }) => values['layout.kind'] === 'advert');
  const impressions = outcomesIfAny(declared ?? BY_LABEL, adverts);
  const known = adverts.flatMap((advert, i) =>
    IMPRESSIONS.some((word) => word === impressions[i]) ? { ...advert, isKept: impressions[i] !== 'missing' } : [],
  );
  const ofPage = groupBy(known, ({ recordingId, stimulus }) => recordingId + stimulus);
  return (recordingId, stimulus) =>
    Object.fromEntries((ofPage.get(recordingId + stimulus) ?? []).map(({ aoi, isKept }) => [aoi!, isKept]));
}

/** Memory tests may have yet to come in. The analysis itself says what is wrong with its target. */
function outcomesIfAny(target: Target, adverts: StoredCandidate[]): unknown[] {
  try {
    return adverts.length > 0 ? outcomesOf(target, adverts) : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
