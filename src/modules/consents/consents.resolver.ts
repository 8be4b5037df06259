import { Args, Parent, Resolver } from '@nestjs/graphql';
import { CodeArg, InputArg, Link, StudyMutation } from '../../platform/api/operations.js';
import { PageRequest } from '../../platform/api/pages.js';
import { Allow, CurrentCaller, EvenWhenLocked } from '../../platform/auth/access.js';
import { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Participant } from '../participants/participants.dto.js';
import { Study } from '../studies/studies.dto.js';
import { ConsentRules, RecordConsent, RecordSignature, Signature, SignaturePage } from './consents.dto.js';
import { ConsentsService } from './consents.service.js';
import { ConsentFormPage } from './forms.dto.js';
import { FormsService } from './forms.service.js';

@Resolver(() => Study)
export class ConsentsResolver {
  constructor(
    private readonly service: ConsentsService,
    private readonly forms: FormsService,
  ) {}

  @Link(() => ConsentRules, 'Who must sign its forms.')
  @Allow(...RESEARCHERS)
  consentRules(@CurrentCaller() caller: Caller): Promise<ConsentRules> {
    return this.service.rules(caller);
  }

  @Link(() => ConsentFormPage, 'Every version of its consent forms.')
  @Allow(...RESEARCHERS)
  consentForms(@CurrentCaller() caller: Caller, @Args() page: PageRequest): Promise<ConsentFormPage> {
    return this.forms.list(caller, page);
  }

  @StudyMutation(() => Participant, 'Records that consent was obtained elsewhere.')
  @Allow('coordinator')
  recordConsent(
    @CurrentCaller() caller: Caller,
    @CodeArg() code: string,
    @InputArg() input: RecordConsent,
  ): Promise<Participant> {
    return this.service.record(caller, code, input);
  }

  @StudyMutation(() => Signature, 'Records a signature on paper, a yes or a no.')
  @Allow('coordinator')
  @EvenWhenLocked()
  recordSignature(
    @CurrentCaller() caller: Caller,
    @CodeArg() code: string,
    @InputArg() input: RecordSignature,
  ): Promise<Signature> {
    return this.service.recordSignature(caller, code, input);
  }
}

@Resolver(() => Participant)
export class SignaturesResolver {
  constructor(private readonly service: ConsentsService) {}

  @Link(() => SignaturePage, "Their signatures, and their guardians'.")
  @Allow('coordinator')
  signatures(
    @CurrentCaller() caller: Caller,
    @Parent() participant: Participant,
    @Args() page: PageRequest,
  ): Promise<SignaturePage> {
    return this.service.signaturesOf(caller, participant.id, page);
  }
}
