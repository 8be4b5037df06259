import { Args, Parent, Resolver } from '@nestjs/graphql';
import { Link, StudyMutation } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Recording } from '../recordings/recordings.dto.js';
import { Extraction, Features } from './features.dto.js';
import { FeaturesService } from './features.service.js';

@Resolver(() => Recording)
export class FeaturesResolver {
  constructor(private readonly service: FeaturesService) {}

  @Link(() => Features, 'Its features.', 50)
  @Allow(...RESEARCHERS)
  features(@CurrentCaller() caller: Caller, @Parent() recording: Recording): Promise<Features> {
    return this.service.ofRecording(caller, recording.id);
  }

  @StudyMutation(() => Extraction, 'Computes and stores the features that are missing or stale.')
  @Allow(...RESEARCHERS)
  extractFeatures(@CurrentCaller() caller: Caller, @Args() wait: Wait): Promise<Extraction> {
    return this.service.extract(caller, wait);
  }
}
