import { Module } from '@nestjs/common';
import { AnalysesModule } from '../analyses/analyses.module.js';
import { VersionsController } from './versions.controller.js';
import { VersionsResolver } from './versions.resolver.js';
import { VersionsService } from './versions.service.js';

@Module({
  imports: [AnalysesModule],
  controllers: [VersionsController],
  providers: [VersionsService, VersionsResolver],
})
export class VersionsModule {}
