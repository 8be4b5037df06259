import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { IdParam, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { AccountPage, ApiKeyPage, CreateAccount, IssuedKey, IssueKey, Me, NewAccount } from './accounts.dto.js';
import { AccountsService } from './accounts.service.js';

@Controller()
export class AccountsController {
  constructor(private readonly accounts: AccountsService) {}

  @Get('me')
  @Allow('account')
  @Returns(Me, "Get the caller's account and roles")
  me(@CurrentCaller() caller: Caller): Promise<Me> {
    return this.accounts.me(caller);
  }

  @Get('accounts')
  @Allow('administrator')
  @Returns(AccountPage, 'List accounts')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<AccountPage> {
    return this.accounts.list(caller, page);
  }

  @Post('accounts')
  @Allow('administrator')
  @Returns(NewAccount, 'Create an account, with its first key', 201)
  create(@CurrentCaller() caller: Caller, @Body() input: CreateAccount): Promise<NewAccount> {
    return this.accounts.create(caller, input);
  }

  @Get('accounts/:accountId/keys')
  @Allow('account')
  @Returns(ApiKeyPage, "List your keys or, as an administrator, anyone's")
  keys(
    @CurrentCaller() caller: Caller,
    @IdParam('accountId') accountId: string,
    @Query() page: PageRequest,
  ): Promise<ApiKeyPage> {
    return this.accounts.keys(caller, accountId, page);
  }

  @Post('accounts/:accountId/keys')
  @Allow('administrator')
  @Returns(IssuedKey, 'Issue a key', 201)
  issueKey(
    @CurrentCaller() caller: Caller,
    @IdParam('accountId') accountId: string,
    @Body() input: IssueKey,
  ): Promise<IssuedKey> {
    return this.accounts.issueKey(caller, accountId, input);
  }

  @Delete('accounts/:accountId/keys/:keyId')
  @Allow('account')
  @Returns(null, "Revoke your key or, as an administrator, anyone's")
  revokeKey(
    @CurrentCaller() caller: Caller,
    @IdParam('accountId') accountId: string,
    @IdParam('keyId') keyId: string,
  ): Promise<void> {
    return this.accounts.revokeKey(caller, accountId, keyId);
  }
}
