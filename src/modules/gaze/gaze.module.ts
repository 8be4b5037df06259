import { Module } from '@nestjs/common';
import { GazeController } from './gaze.controller.js';
import { GazeResolver, RecordingQualityResolver } from './gaze.resolver.js';
import { GazeService } from './gaze.service.js';

@Module({ controllers: [GazeController], providers: [GazeService, GazeResolver, RecordingQualityResolver] })
export class GazeModule {}
