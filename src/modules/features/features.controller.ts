import { Controller, Get, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { StartsJob } from '../../platform/jobs/job-status.interceptor.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Extraction, Features } from './features.dto.js';
import { FeaturesService } from './features.service.js';

@Controller(IN_STUDY)
export class FeaturesController {
  constructor(private readonly features: FeaturesService) {}

  @Post('extractions')
  @Allow(...RESEARCHERS)
  @StartsJob(Extraction, 'Compute and store the features that are missing or stale')
  extract(@CurrentCaller() caller: Caller, @Query() wait: Wait): Promise<Extraction> {
    return this.features.extract(caller, wait);
  }

  @Get('extractions/:jobId')
  @Allow(...RESEARCHERS)
  @Returns(Extraction, 'See how far an extraction has come')
  extraction(@CurrentCaller() caller: Caller, @IdParam('jobId') id: string): Promise<Extraction> {
    return this.features.extraction(caller, id);
  }

  @Get('recordings/:recordingId/features')
  @Allow(...RESEARCHERS)
  @Returns(Features, "Get a recording's features")
  ofRecording(@CurrentCaller() caller: Caller, @IdParam('recordingId') id: string): Promise<Features> {
    return this.features.ofRecording(caller, id);
  }
}
