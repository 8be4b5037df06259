import { Injectable } from '@nestjs/common';
import type { Prisma } from '../../generated/prisma/client.js';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { refuseInput } from '../../platform/api/validate-input.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { asJson, changeStudy, Database, lockName } from '../../platform/database/database.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { JobQueue } from '../../platform/jobs/job-queue.js';
import { toJob, type Wait } from '../../platform/jobs/job.dto.js';
import type { Import, ImportPage, ImportWarning, Mapping, Reassign } from './imports.dto.js';
import { reassign } from './reassign.js';
import { requireImported, retract } from './retract.js';
import type { UploadForm } from './upload-form.js';
import { storeUpload } from './upload-store.js';

type ImportRow = Prisma.ImportGetPayload<{ include: { job: true } }>;

/** A field of a mapping that only one table takes. */
const ONLY_FOR = { consent: 'participants', scheme: 'labels', values: 'labels', ordered: 'labels' } as const;

@Injectable()
export class ImportsService {
  constructor(
    private readonly db: Database,
    private readonly jobs: JobQueue,
  ) {}

  async list(caller: Caller, page: PageRequest): Promise<ImportPage> {
    const studyId = caller.studyAs('coordinator');
    return toPage(
      page,
      await this.db.import.findMany({ ...pageQuery(page, { studyId }), include: { job: true } }),
      toImport,
    );
  }

  async get(caller: Caller, id: string): Promise<Import> {
    const row = await this.db.import.findUnique({
      where: { id, studyId: caller.studyAs('coordinator') },
      include: { job: true },
    });
    return toImport(row ?? notFound(`import ${id}`));
  }

  async upload(caller: Caller, readForm: UploadForm, { waitS }: Wait): Promise<Import> {
    const studyId = caller.studyAs('coordinator');
    // One transaction, so that an upload which breaks off leaves nothing behind.
    const { id, job } = await this.db.$transaction(async (tx): Promise<ImportRow> => {
      const { file, fileName, fields } = await readForm((bytes) => storeUpload(tx, bytes));
      const { replaces, ...mapping } = fields;
      requireConsistent(mapping);
      const key = digestOf(file.sha256, mapping);
      await lockName(tx, `import ${key}`);

      const same = await tx.import.findFirst({ where: { studyId, key }, include: { job: true } });
      if (same) {
        if (replaces && ![same.id, same.replacesId].includes(replaces)) {
          throw new Problem('overlapping-import', `This file is stored already, as import ${same.id}.`);
        }
        await tx.upload.delete({ where: { id: file.id } });
        return same;
      }
      if (replaces) await requireImported(tx, studyId, replaces, mapping.holds);
      const job = await this.jobs.create(tx, caller, studyId, 'import');
      const { id: uploadId, sizeBytes, sha256 } = file;
      const data = { studyId, fileName, sizeBytes, sha256, mapping: asJson(mapping), key, uploadId, jobId: job.id };
      const created = await tx.import.create({ data: { ...data, replacesId: replaces }, include: { job: true } });
      await audit(tx, caller, 'import.upload', created.id, { holds: mapping.holds, sizeBytes });
      return created;
    });
    await this.jobs.startAndWait(job, waitS);
    return this.get(caller, id);
  }

  delete(caller: Caller, id: string): Promise<void> {
    const studyId = caller.studyAs('coordinator');
    return changeStudy(this.db, studyId, async (tx) => {
      await requireImported(tx, studyId, id);
      await retract(tx, studyId, id, 'deleted');
      await audit(tx, caller, 'import.delete', id);
    });
  }

  async reassign(caller: Caller, id: string, input: Reassign): Promise<Import> {
    const studyId = caller.studyAs('coordinator');
    await changeStudy(this.db, studyId, async (tx) => {
      const recordings = await reassign(tx, await requireImported(tx, studyId, id), input);
      await audit(tx, caller, 'import.reassign', id, { recordings });
    });
    return this.get(caller, id);
  }
}

function requireConsistent(mapping: Mapping): void {
  for (const [field, holds] of Object.entries(ONLY_FOR)) {
    if (field in mapping && mapping.holds !== holds) refuseInput(field, `is only for a table of ${holds}.`);
  }
  if (mapping.holds === 'labels' && !mapping.scheme) refuseInput('scheme', 'is needed for a table of labels.');
}

function toImport({
  id,
  status,
  fileName,
  sizeBytes,
  sha256,
  mapping,
  rows,
  warnings,
  job,
  createdAt,
}: ImportRow): Import {
  const stored = { mapping: mapping as object as Mapping, warnings: warnings as object as ImportWarning[] };
  return { id, status, fileName, sizeBytes, sha256, ...stored, rows, job: toJob(job), createdAt };
}
