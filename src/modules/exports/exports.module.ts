import { Module } from '@nestjs/common';
import { FeaturesModule } from '../features/features.module.js';
import { ExportsController } from './exports.controller.js';
import { ExportsService } from './exports.service.js';

@Module({ imports: [FeaturesModule], controllers: [ExportsController], providers: [ExportsService] })
export class ExportsModule {}
