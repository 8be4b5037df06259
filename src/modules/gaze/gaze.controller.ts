import { Body, Controller, Get, Put } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { RecordingQuality, StudyGazeSettings, StudyQuality } from './gaze.dto.js';
import { GazeService } from './gaze.service.js';

@Controller(IN_STUDY)
export class GazeController {
  constructor(private readonly gaze: GazeService) {}

  @Get('gaze-settings')
  @Allow(...RESEARCHERS)
  @Returns(StudyGazeSettings, 'Get how fixations are found, and the rules of exclusion')
  settings(@CurrentCaller() caller: Caller): Promise<StudyGazeSettings> {
    return this.gaze.settings(caller);
  }

  @Put('gaze-settings')
  @Allow('coordinator')
  @Returns(StudyGazeSettings, 'Replace them, which recomputes what depends on them')
  setSettings(@CurrentCaller() caller: Caller, @Body() input: StudyGazeSettings): Promise<StudyGazeSettings> {
    return this.gaze.setSettings(caller, input);
  }

  @Get('quality')
  @Allow(...RESEARCHERS)
  @Returns(StudyQuality, "Get the quality of a study's gaze, and who is left out")
  quality(@CurrentCaller() caller: Caller): Promise<StudyQuality> {
    return this.gaze.quality(caller);
  }

  @Get('recordings/:recordingId/quality')
  @Allow(...RESEARCHERS)
  @Returns(RecordingQuality, "Get the quality of a recording's gaze")
  qualityOfRecording(@CurrentCaller() caller: Caller, @IdParam('recordingId') id: string): Promise<RecordingQuality> {
    return this.gaze.qualityOfRecording(caller, id);
  }
}
