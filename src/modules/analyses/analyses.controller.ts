import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Analysis, AnalysisPage, SaveAnalysis } from './analyses.dto.js';
import { AnalysesService } from './analyses.service.js';

@Controller(IN_STUDY)
export class AnalysesController {
  constructor(private readonly analyses: AnalysesService) {}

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
}
