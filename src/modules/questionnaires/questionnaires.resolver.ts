import { Args, Resolver } from '@nestjs/graphql';
import { COSTLY, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
import {
  Questionnaire,
  QuestionnairePage,
  QuestionnaireResponse,
  RecordResponse,
  ResponseFilter,
  ResponsePage,
  Scales,
  WhichVersion,
} from './questionnaires.dto.js';
import { QuestionnairesService } from './questionnaires.service.js';
import { ResponsesService } from './responses.service.js';

@Resolver(() => Study)
export class QuestionnairesResolver {
  constructor(
    private readonly service: QuestionnairesService,
    private readonly answers: ResponsesService,
  ) {}

  @Link(() => QuestionnairePage, 'Its questionnaires.')
  @Allow(...RESEARCHERS)
  questionnaires(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<QuestionnairePage> {
    return this.service.list(caller, page);
  }

  @Link(() => Questionnaire, 'One version of a questionnaire.')
  @Allow(...RESEARCHERS)
  questionnaire(
    @CurrentCaller() caller: Caller,
    @Args('name', { description: 'Its name.' }) name: string,
    @Args() which: WhichVersion,
  ): Promise<Questionnaire> {
    return this.service.get(caller, name, which);
  }

  @Link(() => Scales, "Each scale's mean, SD and Cronbach's alpha, by wave.", COSTLY)
  @Allow(...RESEARCHERS)
  scales(@CurrentCaller() caller: Caller): Promise<Scales> {
    return this.service.scales(caller);
  }

  @Link(() => ResponsePage, 'Its responses, with their scores.')
  @Allow(...RESEARCHERS)
  responses(@CurrentCaller() caller: Caller, @Args() filter: ResponseFilter): Promise<ResponsePage> {
    return this.answers.list(caller, filter);
  }

  @StudyMutation(() => QuestionnaireResponse, 'Records answers that were given elsewhere, as on paper.')
  @Allow('coordinator')
  recordResponse(@CurrentCaller() caller: Caller, @InputArg() input: RecordResponse): Promise<QuestionnaireResponse> {
    return this.answers.record(caller, input);
  }
}
