import { Args, Parent, Resolver } from '@nestjs/graphql';
import { InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Recording } from '../recordings/recordings.dto.js';
import { Study } from '../studies/studies.dto.js';
import { Label, LabelFilter, LabelPage, SubmitLabel } from './labels.dto.js';
import { LabelsService } from './labels.service.js';

@Resolver(() => Study)
export class LabelsResolver {
  constructor(private readonly service: LabelsService) {}

  @Link(() => LabelPage, 'Its labels; for an annotator, only their own.')
  @Allow(...RESEARCHERS, 'annotator')
  labels(@CurrentCaller() caller: Caller, @Args() filter: LabelFilter): Promise<LabelPage> {
    return this.service.list(caller, filter);
  }

  @StudyMutation(() => Label, 'Gives a label, or revises one.')
  @Allow('coordinator', 'annotator')
  submitLabel(@CurrentCaller() caller: Caller, @InputArg() input: SubmitLabel): Promise<Label> {
    return this.service.submit(caller, input);
  }
}

@Resolver(() => Recording)
export class RecordingLabelsResolver {
  constructor(private readonly service: LabelsService) {}

  @Link(() => LabelPage, 'Its labels.')
  @Allow(...RESEARCHERS)
  labels(
    @CurrentCaller() caller: Caller,
    @Parent() recording: Recording,
    @Args() page: PageRequest,
  ): Promise<LabelPage> {
    return this.service.ofRecording(caller, recording.id, page);
  }
}
