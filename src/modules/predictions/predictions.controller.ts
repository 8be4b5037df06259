import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Predict, Prediction, PredictionPage, Predictions, PredictMany } from './predictions.dto.js';
import { PredictionsService } from './predictions.service.js';

@Controller(IN_STUDY)
export class PredictionsController {
  constructor(private readonly predictions: PredictionsService) {}

  @Post('analyses/:analysis/predictions')
  @Allow(...RESEARCHERS, 'client')
  @Returns(Prediction, 'Predict, for a stored recording or for fixations in the request')
  predict(
    @CurrentCaller() caller: Caller,
    @Param('analysis') analysis: string,
    @Body() input: Predict,
  ): Promise<Prediction> {
    return this.predictions.predict(caller, analysis, input);
  }

  @Post('analyses/:analysis/predictions/batch')
  @Allow(...RESEARCHERS, 'client')
  @Returns(Predictions, 'Predict for several cases')
  predictMany(
    @CurrentCaller() caller: Caller,
    @Param('analysis') analysis: string,
    @Body() input: PredictMany,
  ): Promise<Predictions> {
    return this.predictions.predictMany(caller, analysis, input);
  }

  @Get('recordings/:recordingId/predictions')
  @Allow(...RESEARCHERS)
  @Returns(PredictionPage, "List each serving model's last answer for a recording")
  ofRecording(
    @CurrentCaller() caller: Caller,
    @IdParam('recordingId') id: string,
    @Query() page: PageRequest,
  ): Promise<PredictionPage> {
    return this.predictions.ofRecording(caller, id, page);
  }
}
