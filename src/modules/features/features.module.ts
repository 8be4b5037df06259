import { Module } from '@nestjs/common';
import { FeaturesController } from './features.controller.js';
import { FeaturesResolver } from './features.resolver.js';
import { FeaturesService } from './features.service.js';

@Module({
  controllers: [FeaturesController],
  providers: [FeaturesService, FeaturesResolver],
  exports: [FeaturesService],
})
export class FeaturesModule {}
