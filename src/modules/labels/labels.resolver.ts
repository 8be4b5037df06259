import { Args, Parent, Resolver } from '@nestjs/graphql';
import { COSTLY, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Recording } from '../recordings/recordings.dto.js';
import { Study } from '../studies/studies.dto.js';
import { Adjudicate, DisputeFilter, DisputePage, Label, LabelFilter, LabelPage, SubmitLabel } from './labels.dto.js';
import { LabelsService } from './labels.service.js';

@Resolver(() => Study)
export class LabelsResolver {
  constructor(private readonly service: LabelsService) {}

  @Link(() => LabelPage, 'Its labels.')
  @Allow(...RESEARCHERS)
  labels(@CurrentCaller() caller: Caller, @Args() filter: LabelFilter): Promise<LabelPage> {
    return this.service.list(caller, filter);
  }

  @StudyMutation(() => Label, 'Records a label that was given elsewhere, or revises one.')
  @Allow('coordinator')
  submitLabel(@CurrentCaller() caller: Caller, @InputArg() input: SubmitLabel): Promise<Label> {
    return this.service.submit(caller, input);
  }

  @Link(
    () => DisputePage,
    "The items on which annotators differ under one scheme, without the annotators' names.",
    COSTLY,
  )
  @Allow(...RESEARCHERS)
  disputes(
    @CurrentCaller() caller: Caller,
    @Args('scheme', { description: "The scheme's name." }) scheme: string,
    @Args() filter: DisputeFilter,
  ): Promise<DisputePage> {
    return this.service.disputes(caller, scheme, filter);
  }

  @StudyMutation(() => Label, 'Settles an item, with a reason.')
  @Allow('coordinator')
  adjudicate(@CurrentCaller() caller: Caller, @InputArg() input: Adjudicate): Promise<Label> {
    return this.service.adjudicate(caller, input);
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
