import { Module } from '@nestjs/common';
import { AnalysesModule } from '../analyses/analyses.module.js';
import { RunResultsService } from './run-results.service.js';
import { RunsController } from './runs.controller.js';
import { AnalysisRunsResolver, RunResolver, StudyRunsResolver } from './runs.resolver.js';
import { RunsService } from './runs.service.js';

@Module({
  imports: [AnalysesModule],
  controllers: [RunsController],
  providers: [RunsService, RunResultsService, StudyRunsResolver, AnalysisRunsResolver, RunResolver],
})
export class RunsModule {}
