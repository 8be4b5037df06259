import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { COSTLY, InputArg } from '../../platform/api/operations.js';
import { Allow, CurrentVisitor, EvenWhenLocked } from '../../platform/auth/access.js';
import type { Visitor } from '../../platform/auth/visitor.js';
import { SignForm } from '../consents/consents.dto.js';
import { AtStep, FinishTask, GiveAnswers, InLanguage, Visit } from './visits.dto.js';
import { VisitsService } from './visits.service.js';

const VisitMutation = (description: string): MethodDecorator =>
  Mutation(() => Visit, { description, complexity: COSTLY });

@Resolver(() => Visit)
export class VisitsResolver {
  constructor(private readonly service: VisitsService) {}

  @Query(() => Visit, {
    description: 'Your visit, and what to do next. It needs the token of a link.',
    complexity: COSTLY,
  })
  @Allow('link')
  @EvenWhenLocked()
  visit(@CurrentVisitor() visitor: Visitor, @Args() wish: InLanguage): Promise<Visit> {
    return this.service.get(visitor, wish);
  }

  @VisitMutation('Signs the consent form, refuses it, or changes your answer.')
  @Allow('link')
  signForm(@CurrentVisitor() visitor: Visitor, @InputArg() input: SignForm): Promise<Visit> {
    return this.service.sign(visitor, input);
  }

  @VisitMutation('Starts the visit, or resumes it after a stop.')
  @Allow('link')
  startVisit(@CurrentVisitor() visitor: Visitor, @Args() wish: InLanguage): Promise<Visit> {
    return this.service.start(visitor, wish);
  }

  @VisitMutation('Saves answers to the questionnaire at hand, or hands it in.')
  @Allow('link')
  giveAnswers(
    @CurrentVisitor() visitor: Visitor,
    @InputArg() input: GiveAnswers,
    @Args() wish: InLanguage,
  ): Promise<Visit> {
    return this.service.answer(visitor, input, wish);
  }

  @VisitMutation('Starts the clock of the task at hand.')
  @Allow('link')
  startTask(@CurrentVisitor() visitor: Visitor, @InputArg() input: AtStep, @Args() wish: InLanguage): Promise<Visit> {
    return this.service.startTask(visitor, input, wish);
  }

  @VisitMutation('Answers the task at hand, or gives up.')
  @Allow('link')
  finishTask(
    @CurrentVisitor() visitor: Visitor,
    @InputArg() input: FinishTask,
    @Args() wish: InLanguage,
  ): Promise<Visit> {
    return this.service.finishTask(visitor, input, wish);
  }

  @VisitMutation('Stops the visit. What you have given stays, and you may resume.')
  @Allow('link')
  @EvenWhenLocked()
  stopVisit(@CurrentVisitor() visitor: Visitor): Promise<Visit> {
    return this.service.stop(visitor);
  }

  @VisitMutation('Leaves the study for good, and has all of your data erased.')
  @Allow('link')
  @EvenWhenLocked()
  leaveStudy(@CurrentVisitor() visitor: Visitor): Promise<Visit> {
    return this.service.withdraw(visitor);
  }
}
