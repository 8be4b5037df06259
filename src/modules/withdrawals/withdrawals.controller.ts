import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Withdraw, Withdrawal, WithdrawalFilter, WithdrawalPage } from './withdrawals.dto.js';
import { WithdrawalsService } from './withdrawals.service.js';

@Controller(`${IN_STUDY}/withdrawals`)
export class WithdrawalsController {
  constructor(private readonly withdrawals: WithdrawalsService) {}

  @Get()
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(WithdrawalPage, 'List withdrawals')
  list(@CurrentCaller() caller: Caller, @Query() filter: WithdrawalFilter): Promise<WithdrawalPage> {
    return this.withdrawals.list(caller, filter);
  }

  @Post()
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(Withdrawal, "Block every use of a participant's data, and have it erased within seven days")
  withdraw(@CurrentCaller() caller: Caller, @Body() input: Withdraw, @Query() wait: Wait): Promise<Withdrawal> {
    return this.withdrawals.withdraw(caller, input, wait);
  }

  @Get(':withdrawalId')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(Withdrawal, 'Get a withdrawal, with its receipt')
  get(@CurrentCaller() caller: Caller, @IdParam('withdrawalId') id: string): Promise<Withdrawal> {
    return this.withdrawals.get(caller, id);
  }

  @Post(':withdrawalId/confirm')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(Withdrawal, 'Erase the participant now. It cannot be undone')
  confirm(
    @CurrentCaller() caller: Caller,
    @IdParam('withdrawalId') id: string,
    @Query() wait: Wait,
  ): Promise<Withdrawal> {
    return this.withdrawals.confirm(caller, id, wait);
  }

  @Delete(':withdrawalId')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(null, 'Cancel a withdrawal that a coordinator entered by mistake, before its erasure')
  cancel(@CurrentCaller() caller: Caller, @IdParam('withdrawalId') id: string): Promise<void> {
    return this.withdrawals.cancel(caller, id);
  }
}
