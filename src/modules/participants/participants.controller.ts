import { Body, Controller, Get, Param, Patch, Post, Put, Query, type StreamableFile } from '@nestjs/common';
import { tableFile } from '../../platform/api/download.js';
import { IN_STUDY, Returns, ReturnsFile } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import {
  AttributeTypes,
  ChangeParticipant,
  ExportFilter,
  Participant,
  ParticipantFilter,
  ParticipantPage,
  RegisterParticipant,
} from './participants.dto.js';
import { ParticipantsService } from './participants.service.js';

@Controller(IN_STUDY)
export class ParticipantsController {
  constructor(private readonly participants: ParticipantsService) {}

  @Get('participants')
  @Allow(...RESEARCHERS)
  @Returns(ParticipantPage, 'List or search participants')
  list(@CurrentCaller() caller: Caller, @Query() filter: ParticipantFilter): Promise<ParticipantPage> {
    return this.participants.list(caller, filter);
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
  @Returns(Participant, "Set a participant's attributes, or make them a pilot")
  change(
    @CurrentCaller() caller: Caller,
    @Param('code') code: string,
    @Body() input: ChangeParticipant,
  ): Promise<Participant> {
    return this.participants.change(caller, code, input);
  }

  @Get('scores.csv')
  @Allow(...RESEARCHERS)
  @ReturnsFile('text/csv', "Export every participant's scores and attributes")
  export(@CurrentCaller() caller: Caller, @Query() filter: ExportFilter): Promise<StreamableFile> {
    return tableFile('csv', () => this.participants.export(caller, filter));
  }

  @Get('attributes')
  @Allow(...RESEARCHERS)
  @Returns(AttributeTypes, 'Get the declared types of attributes')
  attributeTypes(@CurrentCaller() caller: Caller): Promise<AttributeTypes> {
    return this.participants.attributeTypes(caller);
  }

  @Put('attributes')
  @Allow('coordinator')
  @Returns(AttributeTypes, 'Replace the declared types of attributes. Stored values must fit them')
  setAttributeTypes(@CurrentCaller() caller: Caller, @Body() input: AttributeTypes): Promise<AttributeTypes> {
    return this.participants.setAttributeTypes(caller, input);
  }
}
