import { Args, Parent, Resolver } from '@nestjs/graphql';
import { InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { AnalysisArg } from '../analyses/analyses.resolver.js';
import { Recording } from '../recordings/recordings.dto.js';
import { Predict, Prediction, PredictionPage, Predictions, PredictMany } from './predictions.dto.js';
import { PredictionsService } from './predictions.service.js';

@Resolver(() => Recording)
export class PredictionsResolver {
  constructor(private readonly service: PredictionsService) {}

  @StudyMutation(() => Prediction, 'Predicts, for a stored recording or for fixations in the request.')
  @Allow(...RESEARCHERS, 'client')
  predict(
    @CurrentCaller() caller: Caller,
    @AnalysisArg() analysis: string,
    @InputArg() input: Predict,
  ): Promise<Prediction> {
    return this.service.predict(caller, analysis, input);
  }

  @StudyMutation(() => Predictions, 'Predicts for several cases.')
  @Allow(...RESEARCHERS, 'client')
  predictMany(
    @CurrentCaller() caller: Caller,
    @AnalysisArg() analysis: string,
    @InputArg() input: PredictMany,
  ): Promise<Predictions> {
    return this.service.predictMany(caller, analysis, input);
  }

  @Link(() => PredictionPage, "Each serving model's last answer for it.")
  @Allow(...RESEARCHERS)
  predictions(
    @CurrentCaller() caller: Caller,
    @Parent() recording: Recording,
    @Args() page: PageRequest,
  ): Promise<PredictionPage> {
    return this.service.ofRecording(caller, recording.id, page);
  }
}
