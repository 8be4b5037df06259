import { Controller, Get, Query } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { ParticipantFilter } from '../participants/participants.dto.js';
import { ProgressPage, ProgressSummary } from './progress.dto.js';
import { ProgressService } from './progress.service.js';

@Controller(`${IN_STUDY}/progress`)
export class ProgressController {
  constructor(private readonly progress: ProgressService) {}

  @Get()
  @Allow('coordinator')
  @Returns(ProgressPage, 'See who has consented, answered and recorded what')
  list(@CurrentCaller() caller: Caller, @Query() filter: ParticipantFilter): Promise<ProgressPage> {
    return this.progress.list(caller, filter);
  }

  @Get('summary')
  @Allow('coordinator')
  @Returns(ProgressSummary, 'Count who has consented, answered and recorded what')
  summary(@CurrentCaller() caller: Caller): Promise<ProgressSummary> {
    return this.progress.summary(caller);
  }
}
