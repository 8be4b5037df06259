import { Args, Parent, Resolver } from '@nestjs/graphql';
import { InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Analysis } from '../analyses/analyses.dto.js';
import { AnalysisArg } from '../analyses/analyses.resolver.js';
import { Promote, Version, VersionPage } from './versions.dto.js';
import { VersionsService } from './versions.service.js';

@Resolver(() => Analysis)
export class VersionsResolver {
  constructor(private readonly service: VersionsService) {}

  @Link(() => VersionPage, 'Its versions.')
  @Allow(...RESEARCHERS)
  versions(
    @CurrentCaller() caller: Caller,
    @Parent() analysis: Analysis,
    @Args() page: PageRequest,
  ): Promise<VersionPage> {
    return this.service.ofAnalysis(caller, analysis.id, page);
  }

  @StudyMutation(() => Version, 'Puts a version into production.')
  @Allow(...RESEARCHERS)
  promote(@CurrentCaller() caller: Caller, @AnalysisArg() name: string, @InputArg() input: Promote): Promise<Version> {
    return this.service.promote(caller, name, input);
  }

  @StudyMutation(() => Version, 'Goes back to the production version before this one.')
  @Allow(...RESEARCHERS)
  rollBack(@CurrentCaller() caller: Caller, @AnalysisArg() name: string): Promise<Version> {
    return this.service.rollBack(caller, name);
  }
}
