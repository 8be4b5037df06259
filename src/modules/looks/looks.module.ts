import { Module } from '@nestjs/common';
import { LooksController } from './looks.controller.js';
import { RecordingLooksResolver, StimulusLooksResolver } from './looks.resolver.js';
import { LooksService } from './looks.service.js';

@Module({ controllers: [LooksController], providers: [LooksService, RecordingLooksResolver, StimulusLooksResolver] })
export class LooksModule {}
