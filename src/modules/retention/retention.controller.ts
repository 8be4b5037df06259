import { Body, Controller, Get, Post, Put, Query } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { CloseStudy, Closing, Retention } from './retention.dto.js';
import { RetentionService } from './retention.service.js';

@Controller(IN_STUDY)
export class RetentionController {
  constructor(private readonly retention: RetentionService) {}

  @Get('retention')
  @Allow(...RESEARCHERS)
  @EvenWhenLocked()
  @Returns(Retention, 'Get the retention date, and what closing keeps')
  get(@CurrentCaller() caller: Caller): Promise<Retention> {
    return this.retention.get(caller);
  }

  @Put('retention')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(Retention, 'Replace the retention date, and what closing keeps')
  set(@CurrentCaller() caller: Caller, @Body() input: Retention): Promise<Retention> {
    return this.retention.set(caller, input);
  }

  @Get('closing')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(Closing, 'See what closing the study would destroy, or has destroyed')
  closing(@CurrentCaller() caller: Caller): Promise<Closing> {
    return this.retention.closing(caller);
  }

  @Post('closing')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(Closing, 'Close the study: destroy identities and raw data, and freeze the features under new codes')
  close(@CurrentCaller() caller: Caller, @Body() input: CloseStudy, @Query() wait: Wait): Promise<Closing> {
    return this.retention.close(caller, input, wait);
  }
}
