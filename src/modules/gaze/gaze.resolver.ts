import { Parent, Resolver } from '@nestjs/graphql';
import { COSTLY, Link } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Recording } from '../recordings/recordings.dto.js';
import { Study } from '../studies/studies.dto.js';
import { RecordingQuality, StudyGazeSettings, StudyQuality } from './gaze.dto.js';
import { GazeService } from './gaze.service.js';

@Resolver(() => Study)
export class GazeResolver {
  constructor(private readonly service: GazeService) {}

  @Link(() => StudyGazeSettings, 'How its fixations are found, and its rules of exclusion.')
  @Allow(...RESEARCHERS)
  gazeSettings(@CurrentCaller() caller: Caller): Promise<StudyGazeSettings> {
    return this.service.settings(caller);
  }

  @Link(() => StudyQuality, 'The quality of its gaze, and who is left out.', COSTLY)
  @Allow(...RESEARCHERS)
  quality(@CurrentCaller() caller: Caller): Promise<StudyQuality> {
    return this.service.quality(caller);
  }
}

@Resolver(() => Recording)
export class RecordingQualityResolver {
  constructor(private readonly service: GazeService) {}

  @Link(() => RecordingQuality, 'The quality of its gaze.', 50)
  @Allow(...RESEARCHERS)
  quality(@CurrentCaller() caller: Caller, @Parent() recording: Recording): Promise<RecordingQuality> {
    return this.service.qualityOfRecording(caller, recording.id);
  }
}
