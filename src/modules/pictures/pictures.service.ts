import { Injectable, StreamableFile } from '@nestjs/common';
import { audit } from '../../platform/audit.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database, readSnapshot } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import { toPng } from '../../platform/pictures.js';
import { aoiTimeline } from '../../science/plots/aoi-timeline.js';
import { heatMap } from '../../science/plots/heat-map.js';
import { scanpath } from '../../science/plots/scanpath.js';
import { searchTimeline } from '../../science/plots/search-timeline.js';
import { requireStimulus } from '../stimuli/stimuli.service.js';
import { PictureRequest } from './pictures.dto.js';
import { readScenes } from './scenes.js';
import { readTimelines } from './timelines.js';

const PLOTS = new Map([
  ['heat-map', heatMap],
  ['scanpath', scanpath],
  ['timeline', aoiTimeline],
]);

@Injectable()
export class PicturesService {
  constructor(private readonly db: Database) {}

  async draw(caller: Caller, stimulusId: string, fileName: string, request: PictureRequest): Promise<StreamableFile> {
    const studyId = caller.studyAs(...RESEARCHERS);
    const [, kind, format] = /^(.+)\.(svg|png)$/.exec(fileName) ?? [];
    const plot =
      PLOTS.get(kind) ?? notFound(`picture "${fileName}". There are ${[...PLOTS.keys()].join(', ')}, as .svg or .png`);
    const imageWidthPx = plot === aoiTimeline ? 0 : request.widthPx * request.zoom;
    const [scene] = await readSnapshot(this.db, async (tx) =>
      readScenes(tx, studyId, [await requireStimulus(tx, studyId, stimulusId)], request, imageWidthPx),
    );
    return this.send(caller, plot(scene, request), format, request.zoom);
  }

  async drawRecording(caller: Caller, recordingId: string, fileName: string): Promise<StreamableFile> {
    const studyId = caller.studyAs(...RESEARCHERS);
    const format =
      /^timeline\.(svg|png)$/.exec(fileName)?.[1] ??
      notFound(`picture "${fileName}". There are timeline.svg and timeline.png`);
    const timelines = await readSnapshot(this.db, (tx) => readTimelines(tx, studyId, [recordingId]));
    const { browsing, title } = timelines.at(0) ?? notFound(`recording ${recordingId} with browser events`);
    return this.send(caller, searchTimeline(browsing, title), format, 2);
  }

  private async send(caller: Caller, svg: string, format: string, zoom: number): Promise<StreamableFile> {
    await audit(this.db, caller, 'study.export', null, { table: 'pictures' });
    return format === 'svg'
      ? new StreamableFile(Buffer.from(svg), { type: 'image/svg+xml' })
      : new StreamableFile(await toPng(svg, zoom), { type: 'image/png' });
  }
}
