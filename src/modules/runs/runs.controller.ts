import { Controller, Get, Param, Post, Query, StreamableFile } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns, ReturnsFile } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { StartsJob } from '../../platform/jobs/job-status.interceptor.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Findings } from './findings.dto.js';
import { ModelCard } from './model-card.dto.js';
import { RunResultsService } from './run-results.service.js';
import { Run, RunPage, RunRowPage, WhichPart } from './runs.dto.js';
import { RunsService } from './runs.service.js';

@Controller(IN_STUDY)
export class RunsController {
  constructor(
    private readonly runs: RunsService,
    private readonly results: RunResultsService,
  ) {}

  @Post('analyses/:analysis/runs')
  @Allow(...RESEARCHERS)
  @StartsJob(Run, 'Validate and train. Where nothing has changed, the answer is the latest run')
  start(@CurrentCaller() caller: Caller, @Param('analysis') name: string, @Query() wait: Wait): Promise<Run> {
    return this.runs.start(caller, name, wait);
  }

  @Get('analyses/:analysis/runs')
  @Allow(...RESEARCHERS)
  @Returns(RunPage, "List an analysis's runs")
  list(@CurrentCaller() caller: Caller, @Param('analysis') name: string, @Query() page: PageRequest): Promise<RunPage> {
    return this.runs.list(caller, name, page);
  }

  @Get('runs/:runId')
  @Allow(...RESEARCHERS)
  @Returns(Run, 'Get a run, and see how far it has come')
  get(@CurrentCaller() caller: Caller, @IdParam('runId') id: string): Promise<Run> {
    return this.runs.get(caller, id);
  }

  @Post('runs/:runId/cancel')
  @Allow(...RESEARCHERS)
  @Returns(Run, 'Stop a run. Scores that it has shown stay, and it makes no version')
  cancel(@CurrentCaller() caller: Caller, @IdParam('runId') id: string): Promise<Run> {
    return this.runs.cancel(caller, id);
  }

  @Get('runs/:runId/rows')
  @Allow(...RESEARCHERS)
  @Returns(RunRowPage, "List a run's rows, with their folds and predictions")
  rows(@CurrentCaller() caller: Caller, @IdParam('runId') id: string, @Query() page: PageRequest): Promise<RunRowPage> {
    return this.results.rows(caller, id, page);
  }

  @Get('runs/:runId/findings')
  @Allow(...RESEARCHERS)
  @Returns(Findings, "Get a model's curves, its use of features, and the tables that describe its rows")
  findings(
    @CurrentCaller() caller: Caller,
    @IdParam('runId') id: string,
    @Query() which: WhichPart,
  ): Promise<Findings> {
    return this.results.findings(caller, id, which);
  }

  @Get('runs/:runId/model-card')
  @Allow(...RESEARCHERS)
  @Returns(ModelCard, "Get a model's card")
  modelCard(
    @CurrentCaller() caller: Caller,
    @IdParam('runId') id: string,
    @Query() which: WhichPart,
  ): Promise<ModelCard> {
    return this.results.modelCard(caller, id, which);
  }

  @Get('runs/:runId/exports/:file')
  @Allow(...RESEARCHERS)
  @ReturnsFile('application/octet-stream', "Export a run's predictions.csv, folds.csv or model-card.md")
  file(
    @CurrentCaller() caller: Caller,
    @IdParam('runId') id: string,
    @Param('file') fileName: string,
  ): Promise<StreamableFile> {
    return this.results.file(caller, id, fileName);
  }
}
