import { ArrayNotEmpty } from 'class-validator';
import type { Signer } from '../../generated/prisma/enums.js';
import { Choice, Code, Id, Input, Instant, Integer, Json, Nested, Output, Text } from '../../platform/api/fields.js';
import { SIGNERS } from '../../science/consent/decide.js';
import type { ProtocolStep } from '../../science/protocol/protocol.js';

const STEPS =
  'In order, each one of `{ consent: FORM }`, `{ questionnaire, wave }` and `{ tasks, order }`, and optionally for some `conditions` only.';
const STEPS_SCHEMA = { type: 'array', items: { type: 'object' } };

const MAX_LINK_DAYS = 366;

@Output('What participants go through in a visit.')
export class Protocol {
  @Text('The conditions, of which each participant gets one.', { list: true }) conditions!: string[];
  @Json(STEPS, STEPS_SCHEMA) steps!: ProtocolStep[];
  @Text('What it asks that will not be stored.', { list: true }) warnings!: string[];
}

@Input('A protocol. Visits that have started keep the steps that they had.')
export class SetProtocol {
  @Code('The conditions, of which each participant gets one.', { list: true, optional: true }) conditions?: string[];
  @Json(STEPS, STEPS_SCHEMA) steps!: unknown;
}

@Input('Private links to make. Each takes the place of any earlier one of the same holder.')
export class IssueLinks {
  @ArrayNotEmpty() @Code("The participants' codes.", { list: true }) participants!: string[];

  @ArrayNotEmpty()
  @Choice(SIGNERS, 'Who gets one, for each; by default the participant.', { list: true, optional: true })
  holders: Signer[] = ['participant'];

  @Integer('For how many days they work; by default 14.', { optional: true, min: 1, max: MAX_LINK_DAYS }) days: number =
    14;
}

@Output('A private link, through which one person goes through their own visit.')
export class VisitLink {
  @Id("The link's id.") id!: string;
  @Choice(SIGNERS, 'Whose it is.') holder!: Signer;
  @Instant('When it stops working.') expiresAt!: Date;
}

@Output('A new link.')
export class NewLink extends VisitLink {
  @Text("The participant's code.") participant!: string;
  @Text('Its secret, sent to `/api/v1/visit` as an API key is. It is shown only this once.') token!: string;
}

@Output('New links.')
export class NewLinks {
  @Nested(() => NewLink, 'One for each participant and holder.', { list: true }) items!: NewLink[];
}
