import { Injectable } from '@nestjs/common';
import type { Annotator, Prisma } from '../../generated/prisma/client.js';
import { pageQuery, type PageRequest, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import { answersBy, type Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { changeStudy, Database, type Transaction } from '../../platform/database/database.js';
import { notFound, Problem, refuseInput } from '../../platform/errors/problem.js';
import { canonicalName } from '../../science/names.js';
import { usableRecordings } from '../consents/consent-gate.js';
import { type NamedRecording, requireRecording } from '../recordings/find-recordings.js';
import { describeValues, requireScheme, spellValue } from '../schemes/scheme-rules.js';
import { type LabelPart, partKey } from './label-part.js';
import type { Label, LabelFilter, LabelPage, SubmitLabel } from './labels.dto.js';

const NAME = { select: { name: true } } as const;
const WITH_LABEL_NAMES = { scheme: NAME, annotator: NAME, stimulus: NAME } as const;

@Injectable()
export class LabelsService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, filter: LabelFilter): Promise<LabelPage> {
    const where = {
      ...labelsVisibleTo(caller),
      recordingId: filter.recordingId,
      scheme: { name: filter.scheme && canonicalName(filter.scheme) },
    };
    return toPage(
      filter,
      await this.db.label.findMany({ ...pageQuery(filter, where), include: WITH_LABEL_NAMES }),
      toLabel,
    );
  }

  ofRecording(caller: Caller, recordingId: string, page: PageRequest): Promise<LabelPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['labels', page], recordingId, async (ids) => {
      const recordings = await this.db.recording.findMany({
        where: { ...usableRecordings(studyId), id: { in: ids } },
        select: { id: true, labels: { ...pageQuery(page, {}), include: WITH_LABEL_NAMES } },
      });
      return answersBy('recording', recordings, ({ labels }) => toPage(page, labels, toLabel));
    });
  }

  submit(caller: Caller, input: SubmitLabel): Promise<Label> {
    const studyId = caller.studyAs('coordinator', 'annotator');
    return changeStudy(this.db, studyId, async (tx) => {
      const scheme = await requireScheme(tx, studyId, input.scheme);
      const recording = await requireRecording(tx, studyId, input.recordingId);
      const value = await spellValue(tx, scheme, input.value);
      if (value === undefined) {
        const message = describeValues(scheme);
        throw new Problem('value-not-in-scheme', message, [{ field: 'value', value: input.value, message }]);
      }
      const part = await requirePart(tx, recording, input);
      const annotator = await annotatorOf(tx, caller, studyId, input.annotator);
      const item = { recordingId: recording.id, schemeId: scheme.id, part: partKey(part), annotatorId: annotator.id };
      const label = await tx.label.upsert({
        where: { recordingId_schemeId_part_annotatorId: item },
        create: { ...item, ...part, participantId: recording.participantId, value },
        // A correction outlives the import that supplied the first value.
        update: { value, importId: null },
        include: WITH_LABEL_NAMES,
      });
      await audit(tx, caller, 'label.submit', label.id);
      return toLabel(label);
    });
  }

  delete(caller: Caller, id: string): Promise<void> {
    return changeStudy(this.db, caller.studyAs('coordinator', 'annotator'), async (tx) => {
      const { count } = await tx.label.deleteMany({ where: { ...labelsVisibleTo(caller), id } });
      if (count === 0) notFound(`label ${id}`);
      await audit(tx, caller, 'label.delete', id);
    });
  }
}

/** Labelling is blind: an annotator sees their own labels and nobody else's. */
function labelsVisibleTo(caller: Caller): Prisma.LabelWhereInput {
  const recording = usableRecordings(caller.studyAs(...RESEARCHERS, 'annotator'));
  return caller.role === 'annotator' ? { recording, annotator: { accountId: caller.accountId } } : { recording };
}

async function annotatorOf(tx: Transaction, caller: Caller, studyId: string, name?: string): Promise<Annotator> {
  if (caller.role === 'annotator') {
    const own = await tx.annotator.findFirstOrThrow({ where: { studyId, accountId: caller.accountId } });
    if (name !== undefined && name !== own.name)
      throw new Problem('forbidden', 'An annotator gives only their own labels.');
    return own;
  }
  if (name === undefined) refuseInput('annotator', 'say whose label it is.');
  return tx.annotator.upsert({ where: { studyId_name: { studyId, name } }, create: { studyId, name }, update: {} });
}

async function requirePart(tx: Transaction, recording: NamedRecording, input: SubmitLabel): Promise<LabelPart> {
  const { startMs = null, endMs = null, aoi = null, stimulus = recording.task.name } = input;
  if ((startMs === null) !== (endMs === null)) refuseInput('endMs', 'a span needs both startMs and endMs.');
  if (startMs !== null && endMs !== null && endMs < startMs) refuseInput('endMs', 'is before startMs.');
  if (aoi === null) {
    if (input.stimulus !== undefined) refuseInput('aoi', 'is needed with a stimulus.');
    return { startMs, endMs, stimulusId: null, aoi };
  }
  const found = await tx.aoi.findFirst({
    where: { name: aoi, stimulus: { studyId: recording.studyId, name: stimulus } },
  });
  return { startMs, endMs, stimulusId: (found ?? notFound(`AOI "${aoi}" on stimulus "${stimulus}"`)).stimulusId, aoi };
}

function toLabel(row: Prisma.LabelGetPayload<{ include: typeof WITH_LABEL_NAMES }>): Label {
  const { id, recordingId, value, startMs, endMs, aoi } = row;
  const names = { scheme: row.scheme.name, annotator: row.annotator.name, stimulus: row.stimulus?.name ?? null };
  return { id, recordingId, ...names, value, startMs, endMs, aoi };
}
