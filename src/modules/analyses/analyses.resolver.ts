import { Args, Resolver } from '@nestjs/graphql';
import { InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import { Analysis, AnalysisPage, SaveAnalysis } from './analyses.dto.js';
import { AnalysesService } from './analyses.service.js';

export const AnalysisArg = (): ParameterDecorator => Args('analysis', { description: "The analysis's name." });

@Resolver(() => Study)
export class AnalysesResolver {
  constructor(private readonly service: AnalysesService) {}

  @Link(() => AnalysisPage, 'Its analyses.')
  @Allow(...RESEARCHERS)
  analyses(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<AnalysisPage> {
    return this.service.list(caller, page);
  }

  @StudyMutation(() => Analysis, 'Creates an analysis, or changes the one of that name.')
  @Allow(...RESEARCHERS)
  saveAnalysis(@CurrentCaller() caller: Caller, @InputArg() input: SaveAnalysis): Promise<Analysis> {
    return this.service.save(caller, input);
  }
}
