import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { StartsJob } from '../../platform/jobs/job-status.interceptor.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Analysis, AnalysisPage, SaveAnalysis } from './analyses.dto.js';
import { AnalysesService } from './analyses.service.js';
import { Run, RunPage, RunRowPage } from './runs.dto.js';
import { RunsService } from './runs.service.js';

@Controller(IN_STUDY)
export class AnalysesController {
  constructor(
    private readonly analyses: AnalysesService,
    private readonly runs: RunsService,
  ) {}

  @Get('analyses')
  @Allow(...RESEARCHERS)
  @Returns(AnalysisPage, 'List analyses')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<AnalysisPage> {
    return this.analyses.list(caller, page);
  }

  @Post('analyses')
  @Allow(...RESEARCHERS)
  @Returns(Analysis, 'Create an analysis, or change the one of that name')
  save(@CurrentCaller() caller: Caller, @Body() input: SaveAnalysis): Promise<Analysis> {
    return this.analyses.save(caller, input);
  }

  @Get('analyses/:analysis')
  @Allow(...RESEARCHERS)
  @Returns(Analysis, 'Get an analysis')
  get(@CurrentCaller() caller: Caller, @Param('analysis') name: string): Promise<Analysis> {
    return this.analyses.get(caller, name);
  }

  @Post('analyses/:analysis/runs')
  @Allow(...RESEARCHERS)
  @StartsJob(Run, 'Validate and train. Where nothing has changed, the answer is the latest run')
  start(@CurrentCaller() caller: Caller, @Param('analysis') name: string, @Query() wait: Wait): Promise<Run> {
    return this.runs.start(caller, name, wait);
  }

  @Get('analyses/:analysis/runs')
  @Allow(...RESEARCHERS)
  @Returns(RunPage, "List an analysis's runs")
  listRuns(
    @CurrentCaller() caller: Caller,
    @Param('analysis') name: string,
    @Query() page: PageRequest,
  ): Promise<RunPage> {
    return this.runs.list(caller, name, page);
  }

  @Get('runs/:runId')
  @Allow(...RESEARCHERS)
  @Returns(Run, 'Get a run, and see how far it has come')
  getRun(@CurrentCaller() caller: Caller, @IdParam('runId') id: string): Promise<Run> {
    return this.runs.get(caller, id);
  }

  @Get('runs/:runId/rows')
  @Allow(...RESEARCHERS)
  @Returns(RunRowPage, "List a run's rows, with their folds and predictions")
  rows(@CurrentCaller() caller: Caller, @IdParam('runId') id: string, @Query() page: PageRequest): Promise<RunRowPage> {
    return this.runs.rows(caller, id, page);
  }
}
