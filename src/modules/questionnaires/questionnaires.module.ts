import { Module } from '@nestjs/common';
import { QuestionnairesController } from './questionnaires.controller.js';
import { QuestionnairesResolver } from './questionnaires.resolver.js';
import { QuestionnairesService } from './questionnaires.service.js';
import { ResponsesService } from './responses.service.js';

@Module({
  controllers: [QuestionnairesController],
  providers: [QuestionnairesService, ResponsesService, QuestionnairesResolver],
})
export class QuestionnairesModule {}
