import { Args, Parent, Resolver } from '@nestjs/graphql';
import { COSTLY, Link } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Recording } from '../recordings/recordings.dto.js';
import { Stimulus } from '../stimuli/stimuli.dto.js';
import { GroupFilter, Looks, ScanpathFilter, Scanpaths, Transitions } from './looks.dto.js';
import { LooksService } from './looks.service.js';

@Resolver(() => Recording)
export class RecordingLooksResolver {
  constructor(private readonly service: LooksService) {}

  @Link(() => Looks, 'How it looked at each AOI.', 100)
  @Allow(...RESEARCHERS)
  looks(@CurrentCaller() caller: Caller, @Parent() recording: Recording): Promise<Looks> {
    return this.service.ofRecording(caller, recording.id);
  }
}

@Resolver(() => Stimulus)
export class StimulusLooksResolver {
  constructor(private readonly service: LooksService) {}

  @Link(() => Transitions, 'The transitions between its AOIs.', COSTLY)
  @Allow(...RESEARCHERS)
  transitions(
    @CurrentCaller() caller: Caller,
    @Parent() stimulus: Stimulus,
    @Args() filter: GroupFilter,
  ): Promise<Transitions> {
    return this.service.transitions(caller, stimulus.id, filter);
  }

  @Link(() => Scanpaths, 'The scanpaths on it, and the edit distances between them.', COSTLY)
  @Allow(...RESEARCHERS)
  scanpaths(
    @CurrentCaller() caller: Caller,
    @Parent() stimulus: Stimulus,
    @Args() filter: ScanpathFilter,
  ): Promise<Scanpaths> {
    return this.service.scanpaths(caller, stimulus.id, filter);
  }
}
