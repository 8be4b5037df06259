import { Args, Parent, Resolver } from '@nestjs/graphql';
import { IdArg, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Study } from '../studies/studies.dto.js';
import { Analysis, AnalysisPage, SaveAnalysis } from './analyses.dto.js';
import { AnalysesService } from './analyses.service.js';
import { Run, RunPage, RunRowPage } from './runs.dto.js';
import { RunsService } from './runs.service.js';

export const AnalysisArg = (): ParameterDecorator => Args('analysis', { description: "The analysis's name." });

@Resolver(() => Study)
export class AnalysesResolver {
  constructor(
    private readonly service: AnalysesService,
    private readonly runs: RunsService,
  ) {}

  @Link(() => AnalysisPage, 'Its analyses.')
  @Allow(...RESEARCHERS)
  analyses(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<AnalysisPage> {
    return this.service.list(caller, page);
  }

  @Link(() => Run, 'One run.')
  @Allow(...RESEARCHERS)
  run(@CurrentCaller() caller: Caller, @IdArg('id', "The run's id.") id: string): Promise<Run> {
    return this.runs.get(caller, id);
  }

  @StudyMutation(() => Analysis, 'Creates an analysis, or changes the one of that name.')
  @Allow(...RESEARCHERS)
  saveAnalysis(@CurrentCaller() caller: Caller, @InputArg() input: SaveAnalysis): Promise<Analysis> {
    return this.service.save(caller, input);
  }

  @StudyMutation(() => Run, 'Validates and trains. Where nothing has changed, the answer is the latest run.')
  @Allow(...RESEARCHERS)
  startRun(@CurrentCaller() caller: Caller, @AnalysisArg() name: string, @Args() wait: Wait): Promise<Run> {
    return this.runs.start(caller, name, wait);
  }
}

@Resolver(() => Analysis)
export class AnalysisRunsResolver {
  constructor(private readonly service: RunsService) {}

  @Link(() => RunPage, 'Its runs.')
  @Allow(...RESEARCHERS)
  runs(@CurrentCaller() caller: Caller, @Parent() analysis: Analysis, @Args() page: PageRequest): Promise<RunPage> {
    return this.service.ofAnalysis(caller, analysis.id, page);
  }
}

@Resolver(() => Run)
export class RunRowsResolver {
  constructor(private readonly service: RunsService) {}

  @Link(() => RunRowPage, 'Its rows, with their folds and predictions.')
  @Allow(...RESEARCHERS)
  rows(@CurrentCaller() caller: Caller, @Parent() run: Run, @Args() page: PageRequest): Promise<RunRowPage> {
    return this.service.rows(caller, run.id, page);
  }
}
