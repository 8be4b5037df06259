import { Module } from '@nestjs/common';
import { LabelsController } from './labels.controller.js';
import { LabelsResolver, RecordingLabelsResolver } from './labels.resolver.js';
import { LabelsService } from './labels.service.js';

@Module({ controllers: [LabelsController], providers: [LabelsService, LabelsResolver, RecordingLabelsResolver] })
export class LabelsModule {}
