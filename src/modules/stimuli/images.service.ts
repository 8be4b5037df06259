import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { Injectable, StreamableFile } from '@nestjs/common';
import { NoFields, type UploadForm } from '../../platform/api/upload-form.js';
import { audit } from '../../platform/audit.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { changeStudy, Database, holdStudy } from '../../platform/database/database.js';
import { saveByApi } from '../../platform/database/save-by-api.js';
import { notFound } from '../../platform/errors/problem.js';
import { describeImage } from '../../platform/pictures.js';
import { requireStimulus } from './stimuli.service.js';

const MAX_IMAGE_MIB = 20;
const IMAGE_FORM = {
  fields: NoFields,
  jsonFields: [],
  maxBytes: MAX_IMAGE_MIB * 2 ** 20,
  tooLarge: `An image may have at most ${MAX_IMAGE_MIB} MiB. Save it as a JPEG.`,
};

@Injectable()
export class ImagesService {
  constructor(private readonly db: Database) {}

  /** A stimulus of unknown size takes its image's. Otherwise the image is stretched to the stimulus. */
  async store(caller: Caller, stimulusId: string, readForm: UploadForm): Promise<void> {
    const studyId = caller.studyAs('coordinator');
    const { file } = await readForm(IMAGE_FORM, buffer);
    const { mediaType, ...size } = await describeImage(file);
    const image = { mediaType, sha256: createHash('sha256').update(file).digest('hex'), data: file };
    await changeStudy(this.db, studyId, async (tx) => {
      const { name, width, height } = await requireStimulus(tx, studyId, stimulusId);
      const scale = width ? width / size.width : height ? height / size.height : 1;
      const columns = {
        width: width ? undefined : size.width * scale,
        height: height ? undefined : size.height * scale,
      };
      await saveByApi(tx, 'Stimulus', { studyId, name }, { columns });
      await tx.stimulusImage.upsert({
        where: { stimulusId },
        create: { stimulusId, ...image },
        update: image,
        select: { stimulusId: true },
      });
      await audit(tx, caller, 'image.store', stimulusId);
    });
  }

  async open(caller: Caller, stimulusId: string): Promise<StreamableFile> {
    const where = { stimulusId, stimulus: { studyId: caller.studyAs(...RESEARCHERS) } };
    const { data, mediaType } =
      (await this.db.stimulusImage.findUnique({ where })) ?? notFound(`image of stimulus ${stimulusId}`);
    return new StreamableFile(data, { type: mediaType });
  }

  delete(caller: Caller, stimulusId: string): Promise<void> {
    const studyId = caller.studyAs('coordinator');
    return holdStudy(this.db, studyId, async (tx) => {
      const { count } = await tx.stimulusImage.deleteMany({ where: { stimulusId, stimulus: { studyId } } });
      if (count === 0) notFound(`image of stimulus ${stimulusId}`);
      await audit(tx, caller, 'image.delete', stimulusId);
    });
  }
}
