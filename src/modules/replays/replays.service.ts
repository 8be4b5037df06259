import { Injectable, StreamableFile } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { Seekable } from '../../platform/api/byte-range.js';
import { audit } from '../../platform/audit.js';
import { Caller } from '../../platform/auth/caller.js';
import { Database, readSnapshot } from '../../platform/database/database.js';
import { notFound } from '../../platform/errors/problem.js';
import { Vault } from '../../platform/vault.js';
import { requireRecording } from '../recordings/find-recordings.js';
import { findVideo } from '../recordings/video-chunks.js';
import { refuseIfRoundClosed, requireAssignment } from '../rounds/own-assignment.js';
import { readReplay, type ReplayItem } from './read-replay.js';
import { Replay } from './replays.dto.js';

/** A player asks for many ranges, which within this time are audited as one look. */
const ONE_LOOK_MS = 10 * 60 * 1000;
const WHOLE = { startMs: null, endMs: null, stimulusId: null, aoi: null };

@Injectable()
export class ReplaysService {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
  ) {}

  async ofAssignment(caller: Caller, id: string): Promise<Replay> {
    return (await this.read(caller, await this.itemOf(caller, id))).replay;
  }

  async ofRecording(caller: Caller, recordingId: string): Promise<Replay> {
    caller.require('coordinator');
    return (await this.read(caller, { recordingId, ...WHOLE })).replay;
  }

  async imageOfAssignment(caller: Caller, id: string, page: string): Promise<StreamableFile> {
    return this.image(caller, await this.itemOf(caller, id), page);
  }

  imageOfRecording(caller: Caller, recordingId: string, page: string): Promise<StreamableFile> {
    caller.require('coordinator');
    return this.image(caller, { recordingId, ...WHOLE }, page);
  }

  async videoOfAssignment(caller: Caller, id: string): Promise<Seekable> {
    return this.video(caller, (await this.itemOf(caller, id)).recordingId);
  }

  videoOfRecording(caller: Caller, recordingId: string): Promise<Seekable> {
    caller.require('coordinator');
    return this.video(caller, recordingId);
  }

  /** An annotator sees an item for as long as they can label it. */
  private async itemOf(caller: Caller, assignmentId: string): Promise<ReplayItem> {
    const assignment = await requireAssignment(this.db, caller, assignmentId);
    if (caller.role === 'annotator') refuseIfRoundClosed(assignment);
    return assignment;
  }

  private read(caller: Caller, item: ReplayItem): ReturnType<typeof readReplay> {
    const studyId = caller.studyAs('coordinator', 'annotator');
    return readSnapshot(this.db, (tx) =>
      readReplay(tx, this.vault, studyId, item, { masked: caller.role === 'annotator' }),
    );
  }

  private async image(caller: Caller, item: ReplayItem, page: string): Promise<StreamableFile> {
    const stimulus = (await this.read(caller, item)).stimuli[Number(page)];
    const image = stimulus && (await this.db.stimulusImage.findUnique({ where: { stimulusId: stimulus.id } }));
    const { data, mediaType } = image ?? notFound('image of this page');
    return new StreamableFile(data, { type: mediaType });
  }

  private async video(caller: Caller, recordingId: string): Promise<Seekable> {
    const recording = await requireRecording(this.db, caller.studyAs('coordinator', 'annotator'), recordingId);
    const video = (await findVideo(this.db, this.vault, recording)) ?? notFound('video of this item');
    const look = {
      studyId: recording.studyId,
      accountId: caller.accountId,
      action: 'video.view',
      details: { equals: { recordingId } },
    };
    const since = uuid({ msecs: Date.now() - ONE_LOOK_MS });
    if (!(await this.db.auditEntry.findFirst({ where: { ...look, id: { gt: since } } }))) {
      await audit(this.db, caller, 'video.view', recording.participantId, { recordingId });
    }
    return video;
  }
}
