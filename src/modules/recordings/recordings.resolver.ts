import { Args, Parent, Resolver } from '@nestjs/graphql';
import { IdArg, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Participant } from '../participants/participants.dto.js';
import { Study } from '../studies/studies.dto.js';
import { Recording, RecordingFilter, RecordingPage, SaveRecording } from './recordings.dto.js';
import { RecordingsService } from './recordings.service.js';

@Resolver(() => Study)
export class RecordingsResolver {
  constructor(private readonly service: RecordingsService) {}

  @Link(() => RecordingPage, 'Its recordings.')
  @Allow(...RESEARCHERS)
  recordings(@CurrentCaller() caller: Caller, @Args() filter: RecordingFilter): Promise<RecordingPage> {
    return this.service.list(caller, filter);
  }

  @Link(() => Recording, 'One recording.')
  @Allow(...RESEARCHERS)
  recording(@CurrentCaller() caller: Caller, @IdArg('id', "The recording's id.") id: string): Promise<Recording> {
    return this.service.get(caller, id);
  }

  @StudyMutation(() => Recording, 'Creates a recording, or changes the one of that participant, task and attempt.')
  @Allow('coordinator')
  saveRecording(@CurrentCaller() caller: Caller, @InputArg() input: SaveRecording): Promise<Recording> {
    return this.service.save(caller, input);
  }
}

@Resolver(() => Participant)
export class ParticipantRecordingsResolver {
  constructor(private readonly service: RecordingsService) {}

  @Link(() => RecordingPage, 'Their recordings.')
  @Allow(...RESEARCHERS)
  recordings(
    @CurrentCaller() caller: Caller,
    @Parent() participant: Participant,
    @Args() page: PageRequest,
  ): Promise<RecordingPage> {
    return this.service.ofParticipant(caller, participant.id, page);
  }
}
