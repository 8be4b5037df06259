import { Args, Resolver } from '@nestjs/graphql';
import { IdArg, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Study } from '../studies/studies.dto.js';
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

const AssignmentArg = (): ParameterDecorator => IdArg('id', "The assignment's id.");

@Resolver(() => Study)
export class RoundsResolver {
  constructor(
    private readonly service: RoundsService,
    private readonly work: AssignmentsService,
  ) {}

  @Link(() => RoundPage, 'Its rounds; for an annotator, those in which they have work.')
  @Allow(...RESEARCHERS, 'annotator')
  rounds(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<RoundPage> {
    return this.service.list(caller, page);
  }

  @Link(() => AssignmentPage, 'Its assignments; for an annotator, only their own.')
  @Allow('coordinator', 'annotator')
  assignments(@CurrentCaller() caller: Caller, @Args() filter: AssignmentFilter): Promise<AssignmentPage> {
    return this.work.list(caller, filter);
  }

  @Link(() => NextAssignment, 'Your next item.')
  @Allow('annotator')
  nextAssignment(@CurrentCaller() caller: Caller, @Args() filter: InRound): Promise<NextAssignment> {
    return this.work.next(caller, filter);
  }

  @StudyMutation(() => Round, 'Starts a round, and shares its items out.')
  @Allow('coordinator')
  createRound(@CurrentCaller() caller: Caller, @InputArg() input: CreateRound): Promise<Round> {
    return this.service.create(caller, input);
  }

  @StudyMutation(() => Round, 'Closes a round, so that its labels no longer change.')
  @Allow('coordinator')
  closeRound(@CurrentCaller() caller: Caller, @IdArg('id', "The round's id.") id: string): Promise<Round> {
    return this.service.close(caller, id);
  }

  @StudyMutation(() => Assignment, 'Labels an item of yours, or revises its label.')
  @Allow('annotator')
  labelAssignment(
    @CurrentCaller() caller: Caller,
    @AssignmentArg() id: string,
    @InputArg() input: GiveLabel,
  ): Promise<Assignment> {
    return this.work.label(caller, id, input);
  }

  @StudyMutation(() => Assignment, 'Skips an item of yours, which takes back any label that you gave it.')
  @Allow('annotator')
  skipAssignment(
    @CurrentCaller() caller: Caller,
    @AssignmentArg() id: string,
    @InputArg() input: Skip,
  ): Promise<Assignment> {
    return this.work.skip(caller, id, input);
  }
}
