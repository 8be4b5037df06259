import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { IdParam, IN_STUDY, Returns } from '../../platform/api/operations.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Label, LabelFilter, LabelPage, SubmitLabel } from './labels.dto.js';
import { LabelsService } from './labels.service.js';

@Controller(`${IN_STUDY}/labels`)
export class LabelsController {
  constructor(private readonly labels: LabelsService) {}

  @Get()
  @Allow(...RESEARCHERS, 'annotator')
  @Returns(LabelPage, 'List labels; for an annotator, only their own')
  list(@CurrentCaller() caller: Caller, @Query() filter: LabelFilter): Promise<LabelPage> {
    return this.labels.list(caller, filter);
  }

  @Post()
  @Allow('coordinator', 'annotator')
  @Returns(Label, 'Give a label, or revise one')
  submit(@CurrentCaller() caller: Caller, @Body() input: SubmitLabel): Promise<Label> {
    return this.labels.submit(caller, input);
  }

  @Delete(':labelId')
  @Allow('coordinator', 'annotator')
  @Returns(null, 'Delete a label; for an annotator, only their own')
  delete(@CurrentCaller() caller: Caller, @IdParam('labelId') id: string): Promise<void> {
    return this.labels.delete(caller, id);
  }
}
