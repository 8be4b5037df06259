import { Controller, Get, Query, StreamableFile } from '@nestjs/common';
import { IN_STUDY, Returns, ReturnsFile } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { ReportsService } from './reports.service.js';
import { Results, ResultsFilter } from './results.dto.js';

@Controller(IN_STUDY)
export class ReportsController {
  constructor(private readonly reports: ReportsService) {}

  @Get('results.json')
  @Allow(...RESEARCHERS)
  @Returns(Results, "Get a study's counts, agreement and latest scores")
  results(@CurrentCaller() caller: Caller, @Query() filter: ResultsFilter): Promise<Results> {
    return this.reports.results(caller, filter);
  }

  @Get('report.html')
  @Allow(...RESEARCHERS)
  @ReturnsFile('text/html', 'Get the results as one self-contained page')
  async report(@CurrentCaller() caller: Caller, @Query() filter: ResultsFilter): Promise<StreamableFile> {
    return new StreamableFile(Buffer.from(await this.reports.report(caller, filter)), {
      type: 'text/html; charset=utf-8',
    });
  }
}
