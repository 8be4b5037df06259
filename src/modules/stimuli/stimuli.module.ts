import { Module } from '@nestjs/common';
import { ImagesService } from './images.service.js';
import { StimuliController } from './stimuli.controller.js';
import { StimuliResolver, StimulusResolver } from './stimuli.resolver.js';
import { StimuliService } from './stimuli.service.js';

@Module({
  controllers: [StimuliController],
  providers: [StimuliService, ImagesService, StimuliResolver, StimulusResolver],
})
export class StimuliModule {}
