import { Args, Resolver } from '@nestjs/graphql';
import { COSTLY, IdArg, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Study } from '../studies/studies.dto.js';
import { Withdraw, Withdrawal, WithdrawalFilter, WithdrawalPage } from './withdrawals.dto.js';
import { WithdrawalsService } from './withdrawals.service.js';

const WithdrawalArg = (): ParameterDecorator => IdArg('id', "The withdrawal's id.");

@Resolver(() => Study)
export class WithdrawalsResolver {
  constructor(private readonly service: WithdrawalsService) {}

  @Link(() => WithdrawalPage, 'Its withdrawals.')
  @Allow('coordinator')
  @EvenWhenLocked()
  withdrawals(@CurrentCaller() caller: Caller, @Args() filter: WithdrawalFilter): Promise<WithdrawalPage> {
    return this.service.list(caller, filter);
  }

  @Link(() => Withdrawal, 'One withdrawal, with its receipt.', COSTLY)
  @Allow('coordinator')
  @EvenWhenLocked()
  withdrawal(@CurrentCaller() caller: Caller, @WithdrawalArg() id: string): Promise<Withdrawal> {
    return this.service.get(caller, id);
  }

  @StudyMutation(() => Withdrawal, "Blocks every use of a participant's data, and has it erased within seven days.")
  @Allow('coordinator')
  @EvenWhenLocked()
  withdraw(@CurrentCaller() caller: Caller, @InputArg() input: Withdraw, @Args() wait: Wait): Promise<Withdrawal> {
    return this.service.withdraw(caller, input, wait);
  }

  @StudyMutation(() => Withdrawal, 'Erases the participant now. It cannot be undone.')
  @Allow('coordinator')
  @EvenWhenLocked()
  confirmWithdrawal(
    @CurrentCaller() caller: Caller,
    @WithdrawalArg() id: string,
    @Args() wait: Wait,
  ): Promise<Withdrawal> {
    return this.service.confirm(caller, id, wait);
  }
}
