import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { Returns } from '../../platform/api/operations.js';
import { Allow, CurrentVisitor, EvenWhenLocked } from '../../platform/auth/access.js';
import type { Visitor } from '../../platform/auth/visitor.js';
import { SignForm } from '../consents/consents.dto.js';
import { AtStep, FinishTask, GiveAnswers, InLanguage, Visit } from './visits.dto.js';
import { VisitsService } from './visits.service.js';

@Controller('visit')
export class VisitsController {
  constructor(private readonly visits: VisitsService) {}

  @Get()
  @Allow('link')
  @EvenWhenLocked()
  @Returns(Visit, 'See where your visit stands, and what to do next')
  get(@CurrentVisitor() visitor: Visitor, @Query() wish: InLanguage): Promise<Visit> {
    return this.visits.get(visitor, wish);
  }

  @Post('consent')
  @Allow('link')
  @Returns(Visit, 'Sign the consent form, refuse it, or change your answer')
  sign(@CurrentVisitor() visitor: Visitor, @Body() input: SignForm): Promise<Visit> {
    return this.visits.sign(visitor, input);
  }

  @Post('start')
  @Allow('link')
  @Returns(Visit, 'Start the visit, or resume it after a stop')
  start(@CurrentVisitor() visitor: Visitor, @Query() wish: InLanguage): Promise<Visit> {
    return this.visits.start(visitor, wish);
  }

  @Post('answers')
  @Allow('link')
  @Returns(Visit, 'Save answers to the questionnaire at hand, or hand it in')
  answer(@CurrentVisitor() visitor: Visitor, @Body() input: GiveAnswers, @Query() wish: InLanguage): Promise<Visit> {
    return this.visits.answer(visitor, input, wish);
  }

  @Post('task/start')
  @Allow('link')
  @Returns(Visit, 'Start the clock of the task at hand, and see its prompt')
  startTask(@CurrentVisitor() visitor: Visitor, @Body() input: AtStep, @Query() wish: InLanguage): Promise<Visit> {
    return this.visits.startTask(visitor, input, wish);
  }

  @Post('task/finish')
  @Allow('link')
  @Returns(Visit, 'Answer the task at hand, or give up')
  finishTask(@CurrentVisitor() visitor: Visitor, @Body() input: FinishTask, @Query() wish: InLanguage): Promise<Visit> {
    return this.visits.finishTask(visitor, input, wish);
  }

  @Post('stop')
  @Allow('link')
  @EvenWhenLocked()
  @Returns(Visit, 'Stop the visit. What you have given stays, and you may resume')
  stop(@CurrentVisitor() visitor: Visitor): Promise<Visit> {
    return this.visits.stop(visitor);
  }

  @Post('withdrawal')
  @Allow('link')
  @EvenWhenLocked()
  @Returns(Visit, 'Leave the study for good, and have all of your data erased')
  withdraw(@CurrentVisitor() visitor: Visitor): Promise<Visit> {
    return this.visits.withdraw(visitor);
  }
}
