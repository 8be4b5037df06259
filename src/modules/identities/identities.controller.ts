import { Body, Controller, Get, Param, Patch, Post } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { ChangeIdentity, Identity, IdentityPage, SearchIdentities } from './identities.dto.js';
import { IdentitiesService } from './identities.service.js';

@Controller(IN_STUDY)
export class IdentitiesController {
  constructor(private readonly identities: IdentitiesService) {}

  @Get('participants/:code/identity')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(Identity, 'See who a participant is. The look is audited')
  get(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<Identity> {
    return this.identities.get(caller, code);
  }

  @Patch('participants/:code/identity')
  @Allow('coordinator')
  @Returns(Identity, "Change a participant's identity")
  change(
    @CurrentCaller() caller: Caller,
    @Param('code') code: string,
    @Body() input: ChangeIdentity,
  ): Promise<Identity> {
    return this.identities.change(caller, code, input);
  }

  @Post('identities/search')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(
    IdentityPage,
    'List identities, or find them by a name, which stays out of the address. Each look is audited',
  )
  search(@CurrentCaller() caller: Caller, @Body() search: SearchIdentities): Promise<IdentityPage> {
    return this.identities.search(caller, search);
  }
}
