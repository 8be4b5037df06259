import { Args, Resolver } from '@nestjs/graphql';
import { COSTLY, Link } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { ParticipantFilter } from '../participants/participants.dto.js';
import { Study } from '../studies/studies.dto.js';
import { ProgressPage, ProgressSummary } from './progress.dto.js';
import { ProgressService } from './progress.service.js';

@Resolver(() => Study)
export class ProgressResolver {
  constructor(private readonly service: ProgressService) {}

  @Link(() => ProgressPage, 'Who has consented, answered and recorded what.')
  @Allow('coordinator')
  progress(@CurrentCaller() caller: Caller, @Args() filter: ParticipantFilter): Promise<ProgressPage> {
    return this.service.list(caller, filter);
  }

  @Link(() => ProgressSummary, 'The same, counted.', COSTLY)
  @Allow('coordinator')
  progressSummary(@CurrentCaller() caller: Caller): Promise<ProgressSummary> {
    return this.service.summary(caller);
  }
}
