import { ArrayNotEmpty, Matches } from 'class-validator';
import type { Participant as ParticipantRow } from '../../generated/prisma/client.js';
import { ConsentStatus, type ConsentScope, type Signer } from '../../generated/prisma/enums.js';
import { Choice, Code, Day, Flag, Id, Input, Instant, Integer, Output, Text } from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import { SIGNERS } from '../../science/consent/decide.js';
import { CONSENT_SCOPES } from '../../science/consent/scopes.js';

export const SCOPES: ConsentScope[] = [...CONSENT_SCOPES];

@Output("What a participant's signatures, age and other records of consent come to.")
export class Consent {
  @Choice(Object.values(ConsentStatus), 'Only with `given` is any data of theirs taken or used.')
  status!: ConsentStatus;
  @Choice(SCOPES, 'What it covers.', { list: true }) scopes!: ConsentScope[];
  @Choice(SIGNERS, 'Who has yet to sign.', { list: true }) awaiting!: Signer[];
  @Text('The name of the form that was signed.', { optional: true }) form?: string;
  @Integer("That form's version.", { optional: true }) formVersion?: number;
  @Text('How and where it was obtained, if not on a form here.', { optional: true }) obtainedElsewhere?: string;
}

export type ConsentBasis = Omit<Consent, 'status' | 'scopes'>;

export function toConsent(row: Pick<ParticipantRow, 'consentStatus' | 'scopes' | 'consentBasis'>): Consent {
  return {
    status: row.consentStatus,
    scopes: row.scopes,
    awaiting: [],
    ...(row.consentBasis as Partial<ConsentBasis>),
  };
}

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

@Output('Who must sign a form.')
export class ConsentRules {
  @Integer('From this age a participant signs alone; by default 18.', { optional: true, min: 1, max: 25 })
  ageOfConsent: number = 18;

  @Flag('Whether younger people may take part. An unknown age then counts as a minor. By default not.', {
    optional: true,
  })
  admitsMinors: boolean = false;

  @Integer('How many guardians must sign for a minor: 1, the default, or 2.', { optional: true, min: 1, max: 2 })
  guardians: number = 1;
}

@Input("A signer's answer to a form.")
export class SignForm {
  @Id('The version of the form that they read.') formId!: string;
  @Flag('Whether they agree to taking part.') agrees!: boolean;

  @Choice(SCOPES, 'What they allow, among what the form asks for. Needed with a yes, and may be empty.', {
    list: true,
    optional: true,
  })
  scopes?: ConsentScope[];

  @Text('The language in which they read it. Needed with a yes on paper, where the form has several.', {
    optional: true,
  })
  language?: string;

  @Code("The signer's name, which is kept encrypted. Needed with a guardian's yes.", { optional: true }) name?: string;
}

@Input('A signature on paper.')
export class RecordSignature extends SignForm {
  @Choice(SIGNERS, "Who signed. A minor's own signature is their assent.") signer!: Signer;
  @Day('The date beside the signature.') signedOn!: string;
}

@Output("One signer's answer to one version of a form. It holds no name.")
export class Signature {
  @Id("The signature's id.") id!: string;
  @Choice(SIGNERS, 'Who signed.') signer!: Signer;
  @Flag("Whether it is a minor's assent.") assent!: boolean;
  @Flag('Whether they agree to taking part.') agrees!: boolean;
  @Choice(SCOPES, 'What they allow.', { list: true }) scopes!: ConsentScope[];
  @Text("The form's name.") form!: string;
  @Integer("The form's version.") formVersion!: number;
  @Text('The language in which they read it.') language!: string;
  @Day('The day of signing.') signedOn!: string;
  @Flag('Whether it was on paper, and not through a link.') onPaper!: boolean;
  @Flag('Whether a scan of the paper is stored.') hasScan!: boolean;
  @Instant('When it was recorded here.') recordedAt!: Date;
}

@Output('A page of signatures.')
export class SignaturePage extends PageOf(Signature) {}
