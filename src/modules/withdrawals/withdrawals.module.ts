import { Module } from '@nestjs/common';
import { WithdrawalsController } from './withdrawals.controller.js';
import { WithdrawalsResolver } from './withdrawals.resolver.js';
import { WithdrawalsService } from './withdrawals.service.js';

@Module({ controllers: [WithdrawalsController], providers: [WithdrawalsService, WithdrawalsResolver] })
export class WithdrawalsModule {}
