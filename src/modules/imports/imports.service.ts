import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { Prisma } from '../../generated/prisma/client.js';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { refuseInput } from '../../platform/api/validate-input.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { asJson, changeStudy, Database, lockName, type Transaction } from '../../platform/database/database.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { JobQueue } from '../../platform/jobs/job-queue.js';
import { toJob, type Wait } from '../../platform/jobs/job.dto.js';
import { ERASED_FILE_NAME } from '../participants/erase.js';
import type { Import, ImportPage, ImportWarning, Mapping, Reassign } from './imports.dto.js';
import { reassign } from './reassign.js';
import { mappingOf, requireImported, retract } from './retract.js';
import type { ReceivedForm, UploadForm } from './upload-form.js';
import { storeUpload, type StoredUpload } from './upload-store.js';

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
    const uploadId = uuid();
    let row: ImportRow;
    try {
      const form = await readForm((bytes) => storeUpload(this.db, uploadId, bytes));
      row = await this.db.$transaction((tx) => this.register(tx, caller, studyId, uploadId, form));
    } finally {
      // The bytes stay only where a new import waits for them.
      await this.db.upload.deleteMany({ where: { id: uploadId, import: null } });
    }
    await this.jobs.startAndWait(row.job, waitS);
    return this.get(caller, row.id);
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

  private async register(
    tx: Transaction,
    caller: Caller,
    studyId: string,
    uploadId: string,
    { file, fileName, fields: { replaces, ...mapping } }: ReceivedForm<StoredUpload>,
  ): Promise<ImportRow> {
    requireConsistent(mapping);
    const key = digestOf(file.sha256, mapping);
    await lockName(tx, `import ${key}`);

    const same = await tx.import.findFirst({ where: { studyId, key }, include: { job: true } });
    if (same) {
      if (replaces && ![same.id, same.replacesId].includes(replaces)) {
        throw new Problem('overlapping-import', `This file is stored already, as import ${same.id}.`);
      }
      // A renamed file must be known by its new name when it is next replaced.
      await tx.import.updateMany({
        where: { id: same.id, fileName: { notIn: [fileName, ERASED_FILE_NAME] } },
        data: { fileName },
      });
      return same;
    }
    if (replaces) await requireImported(tx, studyId, replaces, mapping.holds);
    const { id: jobId } = await this.jobs.create(tx, caller, studyId, 'import');
    const created = await tx.import.create({
      data: { ...file, studyId, fileName, mapping: asJson(mapping), key, uploadId, jobId, replacesId: replaces },
      include: { job: true },
    });
    await audit(tx, caller, 'import.upload', created.id, { holds: mapping.holds, sizeBytes: file.sizeBytes });
    return created;
  }
}

function requireConsistent(mapping: Mapping): void {
  for (const [field, holds] of Object.entries(ONLY_FOR)) {
    if (field in mapping && mapping.holds !== holds) refuseInput(field, `is only for a table of ${holds}.`);
  }
  if (mapping.holds === 'labels' && !mapping.scheme) refuseInput('scheme', 'is needed for a table of labels.');
}

function toImport(row: ImportRow): Import {
  const { id, status, fileName, sizeBytes, sha256, rows, job, createdAt } = row;
  const stored = { mapping: mappingOf(row), warnings: row.warnings as object as ImportWarning[] };
  return { id, status, fileName, sizeBytes, sha256, ...stored, rows, job: toJob(job), createdAt };
}
