import { Body, Controller, Delete, Get, Param, Post, Query, type StreamableFile } from '@nestjs/common';
import { tableFile } from '../../platform/api/download.js';
import { IdParam, IN_STUDY, Returns, ReturnsFile } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { ExportFilter } from '../participants/participants.dto.js';
import {
  Questionnaire,
  QuestionnairePage,
  QuestionnaireResponse,
  RecordResponse,
  ResponseFilter,
  ResponsePage,
  SaveQuestionnaire,
  Scales,
  WhichVersion,
} from './questionnaires.dto.js';
import { QuestionnairesService } from './questionnaires.service.js';
import { ResponsesService } from './responses.service.js';

@Controller(IN_STUDY)
export class QuestionnairesController {
  constructor(
    private readonly questionnaires: QuestionnairesService,
    private readonly responses: ResponsesService,
  ) {}

  @Get('questionnaires')
  @Allow(...RESEARCHERS)
  @Returns(QuestionnairePage, 'List questionnaires')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<QuestionnairePage> {
    return this.questionnaires.list(caller, page);
  }

  @Post('questionnaires')
  @Allow('coordinator')
  @Returns(Questionnaire, 'Create a questionnaire, or change the one of that name')
  save(@CurrentCaller() caller: Caller, @Body() input: SaveQuestionnaire): Promise<Questionnaire> {
    return this.questionnaires.save(caller, input);
  }

  @Get('questionnaires/:questionnaire')
  @Allow(...RESEARCHERS)
  @Returns(Questionnaire, 'Get a version of a questionnaire')
  get(
    @CurrentCaller() caller: Caller,
    @Param('questionnaire') name: string,
    @Query() which: WhichVersion,
  ): Promise<Questionnaire> {
    return this.questionnaires.get(caller, name, which);
  }

  @Get('questionnaires/:questionnaire/responses.csv')
  @Allow(...RESEARCHERS)
  @ReturnsFile('text/csv', "Export a questionnaire's answers")
  export(
    @CurrentCaller() caller: Caller,
    @Param('questionnaire') name: string,
    @Query() filter: ExportFilter,
  ): Promise<StreamableFile> {
    return tableFile('csv', () => this.responses.export(caller, name, filter));
  }

  @Get('scales')
  @Allow(...RESEARCHERS)
  @Returns(Scales, "Get each scale's mean, SD and Cronbach's alpha, by wave")
  scales(@CurrentCaller() caller: Caller): Promise<Scales> {
    return this.questionnaires.scales(caller);
  }

  @Get('responses')
  @Allow(...RESEARCHERS)
  @Returns(ResponsePage, 'List responses, with their scores')
  listResponses(@CurrentCaller() caller: Caller, @Query() filter: ResponseFilter): Promise<ResponsePage> {
    return this.responses.list(caller, filter);
  }

  @Post('responses')
  @Allow('coordinator')
  @Returns(QuestionnaireResponse, 'Record answers that were given elsewhere, as on paper', 201)
  recordResponse(@CurrentCaller() caller: Caller, @Body() input: RecordResponse): Promise<QuestionnaireResponse> {
    return this.responses.record(caller, input);
  }

  @Delete('responses/:responseId')
  @Allow('coordinator')
  @Returns(null, 'Delete a response')
  deleteResponse(@CurrentCaller() caller: Caller, @IdParam('responseId') id: string): Promise<void> {
    return this.responses.delete(caller, id);
  }
}
