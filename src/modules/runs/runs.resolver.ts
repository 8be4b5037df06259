import { Args, Parent, Resolver } from '@nestjs/graphql';
import { IdArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Wait } from '../../platform/jobs/job.dto.js';
import { Analysis } from '../analyses/analyses.dto.js';
import { AnalysisArg } from '../analyses/analyses.resolver.js';
import { Study } from '../studies/studies.dto.js';
import { Findings } from './findings.dto.js';
import { ModelCard } from './model-card.dto.js';
import { RunResultsService } from './run-results.service.js';
import { Run, RunPage, RunRowPage, WhichPart } from './runs.dto.js';
import { RunsService } from './runs.service.js';

@Resolver(() => Study)
export class StudyRunsResolver {
  constructor(private readonly service: RunsService) {}

  @Link(() => Run, 'One run.')
  @Allow(...RESEARCHERS)
  run(@CurrentCaller() caller: Caller, @IdArg('id', "The run's id.") id: string): Promise<Run> {
    return this.service.get(caller, id);
  }

  @StudyMutation(() => Run, 'Validates and trains. Where nothing has changed, the answer is the latest run.')
  @Allow(...RESEARCHERS)
  startRun(@CurrentCaller() caller: Caller, @AnalysisArg() name: string, @Args() wait: Wait): Promise<Run> {
    return this.service.start(caller, name, wait);
  }

  @StudyMutation(() => Run, 'Stops a run. Scores that it has shown stay, and it makes no version.')
  @Allow(...RESEARCHERS)
  cancelRun(@CurrentCaller() caller: Caller, @IdArg('id', "The run's id.") id: string): Promise<Run> {
    return this.service.cancel(caller, id);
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
export class RunResolver {
  constructor(private readonly service: RunResultsService) {}

  @Link(() => RunRowPage, 'Its rows, with their folds and predictions.')
  @Allow(...RESEARCHERS)
  rows(@CurrentCaller() caller: Caller, @Parent() run: Run, @Args() page: PageRequest): Promise<RunRowPage> {
    return this.service.rows(caller, run.id, page);
  }

  @Link(() => Findings, "A model's curves, its use of features, and the tables that describe its rows.")
  @Allow(...RESEARCHERS)
  findings(@CurrentCaller() caller: Caller, @Parent() run: Run, @Args() which: WhichPart): Promise<Findings> {
    return this.service.findings(caller, run.id, which);
  }

  @Link(() => ModelCard, "A model's card.")
  @Allow(...RESEARCHERS)
  modelCard(@CurrentCaller() caller: Caller, @Parent() run: Run, @Args() which: WhichPart): Promise<ModelCard> {
    return this.service.modelCard(caller, run.id, which);
  }
}
