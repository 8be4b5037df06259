import { Body, Controller, Delete, Get, Post, Put } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { LinksService } from './links.service.js';
import { IssueLinks, NewLinks, Protocol, SetProtocol } from './protocol.dto.js';
import { ProtocolService } from './protocol.service.js';

@Controller(IN_STUDY)
export class ProtocolController {
  constructor(
    private readonly protocol: ProtocolService,
    private readonly links: LinksService,
  ) {}

  @Get('protocol')
  @Allow(...RESEARCHERS)
  @Returns(Protocol, 'Get the protocol')
  get(@CurrentCaller() caller: Caller): Promise<Protocol> {
    return this.protocol.get(caller);
  }

  @Put('protocol')
  @Allow('coordinator')
  @Returns(Protocol, 'Replace the protocol')
  set(@CurrentCaller() caller: Caller, @Body() input: SetProtocol): Promise<Protocol> {
    return this.protocol.set(caller, input);
  }

  @Post('links')
  @Allow('coordinator')
  @Returns(NewLinks, 'Make private links for participants and their guardians', 201)
  issueLinks(@CurrentCaller() caller: Caller, @Body() input: IssueLinks): Promise<NewLinks> {
    return this.links.issue(caller, input);
  }

  @Delete('links/:linkId')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(null, 'Revoke a link')
  revokeLink(@CurrentCaller() caller: Caller, @IdParam('linkId') id: string): Promise<void> {
    return this.links.revoke(caller, id);
  }
}
