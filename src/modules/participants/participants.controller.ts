import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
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

@Controller(IN_STUDY)
export class ParticipantsController {
  constructor(private readonly participants: ParticipantsService) {}

  @Get('participants')
  @Allow(...RESEARCHERS)
  @Returns(ParticipantPage, 'List participants')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<ParticipantPage> {
    return this.participants.list(caller, page);
  }

  @Post('participants')
  @Allow('coordinator')
  @Returns(Participant, 'Register a participant', 201)
  register(@CurrentCaller() caller: Caller, @Body() input: RegisterParticipant): Promise<Participant> {
    return this.participants.register(caller, input);
  }

  @Get('participants/:code')
  @Allow(...RESEARCHERS)
  @Returns(Participant, 'Get a participant')
  get(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<Participant> {
    return this.participants.get(caller, code);
  }

  @Patch('participants/:code')
  @Allow('coordinator')
  @Returns(Participant, "Set a participant's attributes")
  setAttributes(
    @CurrentCaller() caller: Caller,
    @Param('code') code: string,
    @Body() input: SetAttributes,
  ): Promise<Participant> {
    return this.participants.setAttributes(caller, code, input);
  }

  @Post('participants/:code/consents')
  @Allow('coordinator')
  @Returns(Participant, 'Record a consent, in place of any earlier one', 201)
  recordConsent(
    @CurrentCaller() caller: Caller,
    @Param('code') code: string,
    @Body() input: RecordConsent,
  ): Promise<Participant> {
    return this.participants.recordConsent(caller, code, input);
  }

  @Post('withdrawals')
  @Allow('coordinator')
  @Returns(Withdrawal, 'Erase a participant, and bar their code')
  withdraw(@CurrentCaller() caller: Caller, @Body() input: Withdraw): Promise<Withdrawal> {
    return this.participants.withdraw(caller, input);
  }
}
