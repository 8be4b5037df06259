import { Query, Resolver } from '@nestjs/graphql';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { Me } from './accounts.dto.js';
import { AccountsService } from './accounts.service.js';

@Resolver()
export class AccountsResolver {
  constructor(private readonly accounts: AccountsService) {}

  @Query(() => Me, { description: "The caller's account and roles." })
  @Allow('account')
  me(@CurrentCaller() caller: Caller): Promise<Me> {
    return this.accounts.me(caller);
  }
}
