import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Recording, RecordingFilter, RecordingPage, SaveRecording } from './recordings.dto.js';
import { RecordingsService } from './recordings.service.js';

@Controller(IN_STUDY)
export class RecordingsController {
  constructor(private readonly recordings: RecordingsService) {}

  @Get('recordings')
  @Allow(...RESEARCHERS)
  @Returns(RecordingPage, 'List recordings')
  list(@CurrentCaller() caller: Caller, @Query() filter: RecordingFilter): Promise<RecordingPage> {
    return this.recordings.list(caller, filter);
  }

  @Post('recordings')
  @Allow('coordinator')
  @Returns(Recording, 'Create a recording, or change the one of that participant, task and attempt')
  save(@CurrentCaller() caller: Caller, @Body() input: SaveRecording): Promise<Recording> {
    return this.recordings.save(caller, input);
  }

  @Get('recordings/:recordingId')
  @Allow(...RESEARCHERS)
  @Returns(Recording, 'Get a recording')
  get(@CurrentCaller() caller: Caller, @IdParam('recordingId') id: string): Promise<Recording> {
    return this.recordings.get(caller, id);
  }
}
