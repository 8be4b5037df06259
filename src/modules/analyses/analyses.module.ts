import { Module } from '@nestjs/common';
import { AnalysesController } from './analyses.controller.js';
import { AnalysesResolver } from './analyses.resolver.js';
import { AnalysesService } from './analyses.service.js';

@Module({
  controllers: [AnalysesController],
  providers: [AnalysesService, AnalysesResolver],
  exports: [AnalysesService],
})
export class AnalysesModule {}
