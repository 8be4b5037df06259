import { Module } from '@nestjs/common';
import { PredictionsController } from './predictions.controller.js';
import { PredictionsResolver } from './predictions.resolver.js';
import { PredictionsService } from './predictions.service.js';

@Module({ controllers: [PredictionsController], providers: [PredictionsService, PredictionsResolver] })
export class PredictionsModule {}
