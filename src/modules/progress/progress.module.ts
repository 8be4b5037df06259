import { Module } from '@nestjs/common';
import { ProgressController } from './progress.controller.js';
import { ProgressResolver } from './progress.resolver.js';
import { ProgressService } from './progress.service.js';

@Module({ controllers: [ProgressController], providers: [ProgressService, ProgressResolver] })
export class ProgressModule {}
