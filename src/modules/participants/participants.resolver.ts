import { Args, Resolver } from '@nestjs/graphql';
import { CodeArg, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import {
  AttributeTypes,
  ChangeParticipant,
  Participant,
  ParticipantFilter,
  ParticipantPage,
  RegisterParticipant,
} from './participants.dto.js';
import { ParticipantsService } from './participants.service.js';

@Resolver(() => Study)
export class ParticipantsResolver {
  constructor(private readonly service: ParticipantsService) {}

  @Link(() => ParticipantPage, 'Its participants.')
  @Allow(...RESEARCHERS)
  participants(@CurrentCaller() caller: Caller, @Args() filter: ParticipantFilter): Promise<ParticipantPage> {
    return this.service.list(caller, filter);
  }

  @Link(() => Participant, 'One participant.')
  @Allow(...RESEARCHERS)
  participant(@CurrentCaller() caller: Caller, @CodeArg() code: string): Promise<Participant> {
    return this.service.get(caller, code);
  }

  @Link(() => AttributeTypes, "The declared types of its participants' attributes.")
  @Allow(...RESEARCHERS)
  attributeTypes(@CurrentCaller() caller: Caller): Promise<AttributeTypes> {
    return this.service.attributeTypes(caller);
  }

  @StudyMutation(() => Participant, 'Registers a participant.')
  @Allow('coordinator')
  registerParticipant(@CurrentCaller() caller: Caller, @InputArg() input: RegisterParticipant): Promise<Participant> {
    return this.service.register(caller, input);
  }

  @StudyMutation(() => Participant, "Sets a participant's attributes, or makes them a pilot.")
  @Allow('coordinator')
  changeParticipant(
    @CurrentCaller() caller: Caller,
    @CodeArg() code: string,
    @InputArg() input: ChangeParticipant,
  ): Promise<Participant> {
    return this.service.change(caller, code, input);
  }
}
