import { Args, Resolver } from '@nestjs/graphql';
import { InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import {
  Participant,
  ParticipantPage,
  RecordConsent,
  RegisterParticipant,
  SetAttributes,
  Withdraw,
  Withdrawal,
} from './participants.dto.js';
import { ParticipantsService } from './participants.service.js';

const CodeArg = (): ParameterDecorator => Args('code', { description: "The participant's code." });

@Resolver(() => Study)
export class ParticipantsResolver {
  constructor(private readonly service: ParticipantsService) {}

  @Link(() => ParticipantPage, 'Its participants.')
  @Allow(...RESEARCHERS)
  participants(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<ParticipantPage> {
    return this.service.list(caller, page);
  }

  @Link(() => Participant, 'One participant.')
  @Allow(...RESEARCHERS)
  participant(@CurrentCaller() caller: Caller, @CodeArg() code: string): Promise<Participant> {
    return this.service.get(caller, code);
  }

  @StudyMutation(() => Participant, 'Registers a participant.')
  @Allow('coordinator')
  registerParticipant(@CurrentCaller() caller: Caller, @InputArg() input: RegisterParticipant): Promise<Participant> {
    return this.service.register(caller, input);
  }

  @StudyMutation(() => Participant, "Sets a participant's attributes.")
  @Allow('coordinator')
  setParticipantAttributes(
    @CurrentCaller() caller: Caller,
    @CodeArg() code: string,
    @InputArg() input: SetAttributes,
  ): Promise<Participant> {
    return this.service.setAttributes(caller, code, input);
  }

  @StudyMutation(() => Participant, 'Records a consent, in place of any earlier one.')
  @Allow('coordinator')
  recordConsent(
    @CurrentCaller() caller: Caller,
    @CodeArg() code: string,
    @InputArg() input: RecordConsent,
  ): Promise<Participant> {
    return this.service.recordConsent(caller, code, input);
  }

  @StudyMutation(() => Withdrawal, 'Erases a participant, and bars their code.')
  @Allow('coordinator')
  withdraw(@CurrentCaller() caller: Caller, @InputArg() input: Withdraw): Promise<Withdrawal> {
    return this.service.withdraw(caller, input);
  }
}
