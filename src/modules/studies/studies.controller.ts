import { Body, Controller, Get, Post, Put, Query } from '@nestjs/common';
import { Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { MEMBERS, RESEARCHERS } from '../../platform/auth/roles.js';
import { Counts, CreateStudy, Study, StudyPage, StudySettings } from './studies.dto.js';
import { StudiesService } from './studies.service.js';

@Controller('studies')
export class StudiesController {
  constructor(private readonly studies: StudiesService) {}

  @Post()
  @Allow('administrator')
  @Returns(Study, 'Create a study, and become its coordinator', 201)
  create(@CurrentCaller() caller: Caller, @Body() input: CreateStudy): Promise<Study> {
    return this.studies.create(caller, input);
  }

  @Get()
  @Allow('account')
  @Returns(StudyPage, 'List the studies that you are a member of')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<StudyPage> {
    return this.studies.list(caller, page);
  }

  @Get(':studyId')
  @Allow(...MEMBERS)
  @EvenWhenLocked()
  @Returns(Study, 'Get a study')
  get(@CurrentCaller() caller: Caller): Promise<Study> {
    return this.studies.get(caller);
  }

  @Put(':studyId')
  @Allow('coordinator')
  @EvenWhenLocked()
  @Returns(Study, "Replace a study's settings")
  update(@CurrentCaller() caller: Caller, @Body() input: StudySettings): Promise<Study> {
    return this.studies.update(caller, input);
  }

  @Get(':studyId/counts')
  @Allow(...RESEARCHERS)
  @Returns(Counts, "Count a study's data")
  counts(@CurrentCaller() caller: Caller): Promise<Counts> {
    return this.studies.counts(caller);
  }
}
