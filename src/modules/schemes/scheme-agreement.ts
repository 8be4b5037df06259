import type { Scheme } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { measureAgreement } from '../../science/agreement/agreement.js';
import type { Rating } from '../../science/agreement/types.js';
import { countedLabels } from '../labels/counted-labels.js';
import type { Agreement } from './agreement.dto.js';

export async function agreementOf(
  tx: Transaction,
  { id, values, ordered }: Scheme,
  roundId?: string,
): Promise<Agreement> {
  const ratings = await tx.$queryRaw<Rating[]>`
    SELECT "recordingId" || part AS item, task, annotator, value FROM (${countedLabels(id, roundId)}) l`;
  // A round may have a value that its scheme has since dropped.
  const listed =
    values.length > 0 ? [...new Set([...values, ...(roundId ? ratings.map(({ value }) => value) : [])])] : undefined;
  return measureAgreement(ratings, { ordered, values: listed });
}
