import { Args, Parent, Resolver } from '@nestjs/graphql';
import { CodeArg, COSTLY, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { Participant } from '../participants/participants.dto.js';
import { Study } from '../studies/studies.dto.js';
import { ChangeIdentity, Identity, IdentityPage, IdentitySearch } from './identities.dto.js';
import { IdentitiesService } from './identities.service.js';

@Resolver(() => Study)
export class IdentitiesResolver {
  constructor(private readonly service: IdentitiesService) {}

  @Link(() => IdentityPage, 'Who its participants are. Each look is audited.', COSTLY)
  @Allow('coordinator')
  @EvenWhenLocked()
  identities(@CurrentCaller() caller: Caller, @Args() search: IdentitySearch): Promise<IdentityPage> {
    return this.service.search(caller, search);
  }

  @StudyMutation(() => Identity, "Changes a participant's identity.")
  @Allow('coordinator')
  changeIdentity(
    @CurrentCaller() caller: Caller,
    @CodeArg() code: string,
    @InputArg() input: ChangeIdentity,
  ): Promise<Identity> {
    return this.service.change(caller, code, input);
  }
}

@Resolver(() => Participant)
export class ParticipantIdentityResolver {
  constructor(private readonly service: IdentitiesService) {}

  @Link(() => Identity, 'Who they are. The look is audited.')
  @Allow('coordinator')
  identity(@CurrentCaller() caller: Caller, @Parent() participant: Participant): Promise<Identity> {
    return this.service.ofParticipant(caller, participant.id);
  }
}
