import { Module } from '@nestjs/common';
import { StimuliController } from './stimuli.controller.js';
import { StimuliResolver, StimulusResolver } from './stimuli.resolver.js';
import { StimuliService } from './stimuli.service.js';

@Module({ controllers: [StimuliController], providers: [StimuliService, StimuliResolver, StimulusResolver] })
export class StimuliModule {}
