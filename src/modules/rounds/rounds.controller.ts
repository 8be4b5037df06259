import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import {
  Assignment,
  AssignmentFilter,
  AssignmentPage,
  GiveLabel,
  InRound,
  NextAssignment,
  Skip,
} from './assignments.dto.js';
import { AssignmentsService } from './assignments.service.js';
import { CreateRound, Round, RoundPage } from './rounds.dto.js';
import { RoundsService } from './rounds.service.js';

@Controller(IN_STUDY)
export class RoundsController {
  constructor(
    private readonly rounds: RoundsService,
    private readonly assignments: AssignmentsService,
  ) {}

  @Get('rounds')
  @Allow(...RESEARCHERS, 'annotator')
  @Returns(RoundPage, 'List rounds; for an annotator, those in which they have work')
  list(@CurrentCaller() caller: Caller, @Query() page: PageRequest): Promise<RoundPage> {
    return this.rounds.list(caller, page);
  }

  @Post('rounds')
  @Allow('coordinator')
  @Returns(Round, 'Start a round, and share its items out', 201)
  create(@CurrentCaller() caller: Caller, @Body() input: CreateRound): Promise<Round> {
    return this.rounds.create(caller, input);
  }

  @Get('rounds/:roundId')
  @Allow(...RESEARCHERS, 'annotator')
  @Returns(Round, 'See how far a round has come')
  get(@CurrentCaller() caller: Caller, @IdParam('roundId') id: string): Promise<Round> {
    return this.rounds.get(caller, id);
  }

  @Post('rounds/:roundId/close')
  @Allow('coordinator')
  @Returns(Round, 'Close a round, so that its labels no longer change')
  close(@CurrentCaller() caller: Caller, @IdParam('roundId') id: string): Promise<Round> {
    return this.rounds.close(caller, id);
  }

  @Get('assignments')
  @Allow('coordinator', 'annotator')
  @Returns(AssignmentPage, 'List assignments, with their history; for an annotator, only their own')
  listAssignments(@CurrentCaller() caller: Caller, @Query() filter: AssignmentFilter): Promise<AssignmentPage> {
    return this.assignments.list(caller, filter);
  }

  @Get('assignments/next')
  @Allow('annotator')
  @Returns(NextAssignment, 'Get your next item')
  next(@CurrentCaller() caller: Caller, @Query() filter: InRound): Promise<NextAssignment> {
    return this.assignments.next(caller, filter);
  }

  @Get('assignments/:assignmentId')
  @Allow('coordinator', 'annotator')
  @Returns(Assignment, 'Get an assignment, with its history')
  assignment(@CurrentCaller() caller: Caller, @IdParam('assignmentId') id: string): Promise<Assignment> {
    return this.assignments.get(caller, id);
  }

  @Post('assignments/:assignmentId/label')
  @Allow('annotator')
  @Returns(Assignment, 'Label an item of yours, or revise its label')
  label(
    @CurrentCaller() caller: Caller,
    @IdParam('assignmentId') id: string,
    @Body() input: GiveLabel,
  ): Promise<Assignment> {
    return this.assignments.label(caller, id, input);
  }

  @Post('assignments/:assignmentId/skip')
  @Allow('annotator')
  @Returns(Assignment, 'Skip an item of yours, which takes back any label that you gave it')
  skip(@CurrentCaller() caller: Caller, @IdParam('assignmentId') id: string, @Body() input: Skip): Promise<Assignment> {
    return this.assignments.skip(caller, id, input);
  }
}
