import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Adjudicate, DisputeFilter, DisputePage, Label, LabelFilter, LabelPage, SubmitLabel } from './labels.dto.js';
import { LabelsService } from './labels.service.js';

@Controller(IN_STUDY)
export class LabelsController {
  constructor(private readonly labels: LabelsService) {}

  @Get('labels')
  @Allow(...RESEARCHERS)
  @Returns(LabelPage, 'List labels')
  list(@CurrentCaller() caller: Caller, @Query() filter: LabelFilter): Promise<LabelPage> {
    return this.labels.list(caller, filter);
  }

  @Post('labels')
  @Allow('coordinator')
  @Returns(Label, 'Record a label that was given elsewhere, or revise one')
  submit(@CurrentCaller() caller: Caller, @Body() input: SubmitLabel): Promise<Label> {
    return this.labels.submit(caller, input);
  }

  @Delete('labels/:labelId')
  @Allow('coordinator')
  @Returns(null, 'Delete a label or an adjudication')
  delete(@CurrentCaller() caller: Caller, @IdParam('labelId') id: string): Promise<void> {
    return this.labels.delete(caller, id);
  }

  @Get('schemes/:scheme/disputes')
  @Allow(...RESEARCHERS)
  @Returns(DisputePage, "List the items on which annotators differ, without the annotators' names")
  disputes(
    @CurrentCaller() caller: Caller,
    @Param('scheme') scheme: string,
    @Query() filter: DisputeFilter,
  ): Promise<DisputePage> {
    return this.labels.disputes(caller, scheme, filter);
  }

  @Post('adjudications')
  @Allow('coordinator')
  @Returns(Label, 'Settle an item, with a reason')
  adjudicate(@CurrentCaller() caller: Caller, @Body() input: Adjudicate): Promise<Label> {
    return this.labels.adjudicate(caller, input);
  }
}
