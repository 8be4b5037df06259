import { audit } from '../../platform/audit.js';
import { refreshStatistics } from '../../platform/database/bulk.js';
import { asJson, changeStudy, type Transaction } from '../../platform/database/database.js';
import type { JobHandler } from '../../platform/jobs/job-runner.js';
import { withdrawnAmong } from '../participants/consent.js';
import { forgetOwnFiles } from '../participants/erase.js';
import { ImportContext } from './importers/import-context.js';
import { IMPORTERS } from './importers/registry.js';
import type { Mapping } from './imports.dto.js';
import { mappingOf, requireImported, retract } from './retract.js';
import { uploadSource } from './upload-store.js';

export const importJob: JobHandler = {
  async run({ db, job, report }) {
    const { id, status, uploadId, replacesId, sizeBytes, ...row } = await db.import.findUniqueOrThrow({
      where: { jobId: job.id },
    });
    if (status !== 'pending' || uploadId === null) return;
    const mapping = mappingOf(row);
    const source = uploadSource(db, uploadId, (bytesRead) => report('reading', bytesRead / sizeBytes));

    await changeStudy(db, job.studyId, async (tx) => {
      // A worker that was given up for dead may have finished it after all.
      if (!(await tx.import.findUnique({ where: { id, status: 'pending' } }))) return;
      const context = new ImportContext(tx, job.studyId, id, mapping, source);
      let rows = 0;
      const store = async (): Promise<void> => {
        rows = await IMPORTERS[mapping.holds](context);
        context.throwIfFaulty();
      };
      if (replacesId) {
        await requireImported(tx, job.studyId, replacesId);
        await retract(tx, job.studyId, replacesId, 'replaced', store);
        await audit(tx, job, 'import.replace', replacesId, { by: id });
      } else {
        await store();
      }
      await tx.import.update({
        where: { id },
        data: { status: 'imported', rows, warnings: asJson(context.findings.warnings()) },
      });
      await tx.upload.delete({ where: { id: uploadId } });
      await forgetIfWithdrawn(tx, job.studyId, mapping);
      await audit(tx, job, 'import.store', id, { holds: mapping.holds, rows });
      await refreshStatistics(tx);
    });
  },

  async abandon(tx, job) {
    const row = await tx.import.findUnique({ where: { jobId: job.id, status: 'pending' } });
    if (!row) return;
    await tx.import.update({ where: { id: row.id }, data: { status: 'refused', key: null, upload: { delete: true } } });
    await forgetIfWithdrawn(tx, job.studyId, mappingOf(row));
    await audit(tx, job, 'import.refuse', row.id);
  },
};

async function forgetIfWithdrawn(tx: Transaction, studyId: string, { constants }: Mapping): Promise<void> {
  const owners = constants?.participant ? [constants.participant] : [];
  for (const code of await withdrawnAmong(tx, studyId, owners)) await forgetOwnFiles(tx, studyId, code);
}
