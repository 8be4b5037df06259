import { Args, Resolver } from '@nestjs/graphql';
import { InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { NewAccount } from '../accounts/accounts.dto.js';
import { Study } from '../studies/studies.dto.js';
import { CreateClient, MemberPage } from './members.dto.js';
import { MembersService } from './members.service.js';

@Resolver(() => Study)
export class MembersResolver {
  constructor(private readonly service: MembersService) {}

  @Link(() => MemberPage, 'Its members.')
  @Allow('coordinator', 'administrator')
  @EvenWhenLocked()
  members(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<MemberPage> {
    return this.service.list(caller, page);
  }

  @StudyMutation(() => NewAccount, 'Makes a key that can only ask for predictions.')
  @Allow('coordinator')
  createClient(@CurrentCaller() caller: Caller, @InputArg() input: CreateClient): Promise<NewAccount> {
    return this.service.createClient(caller, input);
  }
}
