import { ArrayNotEmpty, Matches } from 'class-validator';
import type { ConsentScope } from '../../generated/prisma/enums.js';
import {
  Choice,
  Code,
  Dictionary,
  Flag,
  Id,
  Input,
  Instant,
  Integer,
  Nested,
  Output,
  Text,
} from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import type { AttributeChanges } from '../../platform/database/save-by-api.js';
import { CONSENT_SCOPES } from '../../science/consent-scopes.js';
import type { Attributes } from '../../science/formats/rows.js';

const SCOPES: ConsentScope[] = [...CONSENT_SCOPES];

@Output('A record that a participant consented.')
export class Consent {
  @Id("The record's id.") id!: string;
  @Choice(SCOPES, 'What it covers.', { list: true }) scopes!: ConsentScope[];
  @Text('How and where it was obtained.') obtainedElsewhere!: string;
  @Instant('When it was recorded here.') recordedAt!: Date;
}

@Output('A person in a study, known by a pseudonymous code.')
export class Participant {
  @Id("The participant's id.") id!: string;
  @Text("The study's id.") studyId!: string;
  @Text('The code. It is text, so `01` is not `1`.') code!: string;
  @Dictionary(['string', 'number'], 'What analyses know as `participant.NAME`.') attributes!: Attributes;
  @Nested(() => Consent, 'Their consents. With none, no data of theirs is taken or used.', { list: true })
  consents!: Consent[];
}

@Output('A page of participants.')
export class ParticipantPage extends PageOf(Participant) {}

@Input("The coordinator's word that consent was given, by guardians too.")
export class RecordConsent {
  @Matches(/^(?!\s*(no?|false|none|off|0|n\/a)?\s*$)/i, {
    message: '$property must say how consent was obtained. Without consent, leave it out',
  })
  @Text('How and where it was obtained.')
  obtainedElsewhere!: string;

  @ArrayNotEmpty()
  @Choice(SCOPES, 'What it covers; by default everything.', { list: true, optional: true })
  scopes: ConsentScope[] = SCOPES;
}

@Input('Attributes to set.')
export class SetAttributes {
  @Dictionary(
    ['string', 'number'],
    'Values by name. Null removes one. Names are stored in lower case, with underscores.',
  )
  attributes!: AttributeChanges;
}

@Input('A participant to register.')
export class RegisterParticipant {
  @Code('A pseudonymous code, unique in the study.') code!: string;

  @Dictionary(['string', 'number'], 'Values by name. Names are stored in lower case, with underscores.', {
    optional: true,
  })
  attributes?: AttributeChanges;

  @Nested(() => RecordConsent, 'Their consent, where it is known already.', { optional: true }) consent?: RecordConsent;
}

@Input('A withdrawal. It cannot be undone.')
export class Withdraw {
  @Code("The participant's code. It need not be registered.") participant!: string;
}

@Output('What a withdrawal did. The code is barred from the study in any case.')
export class Withdrawal {
  @Flag('Whether a participant or a roster has ever had the code. If not, check its spelling.') known!: boolean;
  @Integer('How many models were trained on them, and no longer serve.') modelsRetired!: number;
}
