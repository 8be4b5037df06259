import { Body, Controller, Delete, Get, Post, Put, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { NewAccount } from '../accounts/accounts.dto.js';
import { CreateClient, Member, MemberPage, SetMember } from './members.dto.js';
import { MembersService } from './members.service.js';

@Controller(IN_STUDY)
export class MembersController {
  constructor(private readonly members: MembersService) {}

  @Get('members')
  @Allow('coordinator', 'administrator')
  @EvenWhenLocked()
  @Returns(MemberPage, "List a study's members")
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<MemberPage> {
    return this.members.list(caller, page);
  }

  @Put('members/:accountId')
  @Allow('coordinator', 'administrator')
  @EvenWhenLocked()
  @Returns(Member, 'Give an account a role')
  set(
    @CurrentCaller() caller: Caller,
    @IdParam('accountId') accountId: string,
    @Body() input: SetMember,
  ): Promise<Member> {
    return this.members.set(caller, accountId, input);
  }

  @Delete('members/:accountId')
  @Allow('coordinator', 'administrator')
  @EvenWhenLocked()
  @Returns(null, "End an account's access")
  remove(@CurrentCaller() caller: Caller, @IdParam('accountId') accountId: string): Promise<void> {
    return this.members.remove(caller, accountId);
  }

  @Post('clients')
  @Allow('coordinator')
  @Returns(NewAccount, 'Make a key that can only ask for predictions', 201)
  createClient(@CurrentCaller() caller: Caller, @Body() input: CreateClient): Promise<NewAccount> {
    return this.members.createClient(caller, input);
  }
}
