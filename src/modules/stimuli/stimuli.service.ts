import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { Aoi as AoiRow, Stimulus as StimulusRow } from '../../generated/prisma/client.js';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import { answersBy, type Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { changeStudy, Database } from '../../platform/database/database.js';
import { saveByApi } from '../../platform/database/save-by-api.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import type { Aoi, AoiBox, AoiPage, SaveStimulus, Stimulus, StimulusPage } from './stimuli.dto.js';

@Injectable()
export class StimuliService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, page: PageRequest): Promise<StimulusPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return toPage(page, await this.db.stimulus.findMany(pageQuery(page, { studyId })), toStimulus);
  }

  save(caller: Caller, { name, ...columns }: SaveStimulus): Promise<Stimulus> {
    const studyId = caller.studyAs('coordinator');
    return changeStudy(this.db, studyId, async (tx) => {
      const stimulus = await saveByApi(tx, 'Stimulus', { studyId, name }, { columns });
      await audit(tx, caller, 'stimulus.save', stimulus.id);
      return toStimulus(stimulus);
    });
  }

  aois(caller: Caller, stimulusId: string, page: PageRequest): Promise<AoiPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['aois', page], stimulusId, async (ids) => {
      const select = { id: true, aois: pageQuery(page, {}) };
      const stimuli = await this.db.stimulus.findMany({ where: { studyId, id: { in: ids } }, select });
      return answersBy('stimulus', stimuli, ({ aois }) => toPage(page, aois, toAoi));
    });
  }

  createAoi(caller: Caller, stimulusId: string, input: AoiBox): Promise<Aoi> {
    const studyId = caller.studyAs('coordinator');
    return changeStudy(this.db, studyId, async (tx) => {
      if (!(await tx.stimulus.findUnique({ where: { id: stimulusId, studyId } }))) notFound(`stimulus ${stimulusId}`);
      if (await tx.aoi.findFirst({ where: { stimulusId, name: input.name } })) {
        throw new Problem('already-exists', `The stimulus already has an AOI "${input.name}".`);
      }
      const aoi = await tx.aoi.create({ data: { ...input, id: uuid(), stimulusId } });
      await audit(tx, caller, 'aoi.create', aoi.id);
      return toAoi(aoi);
    });
  }

  deleteAoi(caller: Caller, stimulusId: string, id: string): Promise<void> {
    const studyId = caller.studyAs('coordinator');
    return changeStudy(this.db, studyId, async (tx) => {
      const { count } = await tx.aoi.deleteMany({ where: { id, stimulusId, stimulus: { studyId } } });
      if (count === 0) notFound(`AOI ${id} on this stimulus`);
      await audit(tx, caller, 'aoi.delete', id);
    });
  }
}

function toStimulus({ id, studyId, name, width, height, url }: StimulusRow): Stimulus {
  return { id, studyId, name, width, height, url };
}

function toAoi({ id, name, kind, x, y, width, height, text, line, rank }: AoiRow): Aoi {
  return { id, name, kind, x, y, width, height, text, line, rank };
}
