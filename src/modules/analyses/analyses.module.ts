import { Module } from '@nestjs/common';
import { AnalysesController } from './analyses.controller.js';
import { AnalysesResolver, AnalysisRunsResolver, RunRowsResolver } from './analyses.resolver.js';
import { AnalysesService } from './analyses.service.js';
import { RunsService } from './runs.service.js';

@Module({
  controllers: [AnalysesController],
  providers: [AnalysesService, RunsService, AnalysesResolver, AnalysisRunsResolver, RunRowsResolver],
})
export class AnalysesModule {}
