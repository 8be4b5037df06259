import type { Transaction } from '../../platform/database/database.js';
import { measureAgreement, type Rating } from '../../science/agreement/agreement.js';
import type { Agreement } from './agreement.dto.js';

export async function agreementOf(tx: Transaction, schemeId: string): Promise<Agreement> {
  const ratings = await tx.$queryRaw<Rating[]>`
    SELECT l."recordingId" || l.part AS item, t.name AS task, a.name AS annotator, l.value
    FROM "Label" l
    JOIN "Annotator" a ON a.id = l."annotatorId"
    JOIN "Recording" r ON r.id = l."recordingId"
    JOIN "Task" t ON t.id = r."taskId"
    JOIN "Participant" p ON p.id = l."participantId"
    WHERE l."schemeId" = ${schemeId}::uuid AND p."consentStatus" = 'given' AND p.pilot IS NOT TRUE`;
  return measureAgreement(ratings);
}
