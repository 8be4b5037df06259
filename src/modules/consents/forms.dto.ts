import { IsObject } from 'class-validator';
import type { ConsentScope } from '../../generated/prisma/enums.js';
import {
  Choice,
  Code,
  Flag,
  Id,
  Input,
  Instant,
  Integer,
  Json,
  Nested,
  Output,
  Text,
} from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import { SCOPES } from './consents.dto.js';

@Output('One thing that a signer may allow or not.')
export class ScopeText {
  @Choice(SCOPES, 'The scope.') scope!: ConsentScope;
  @Text('What it means, in the words of the form.') text!: string;
}

@Output('A form in one language.')
export class FormText {
  @Text('The language tag.') language!: string;
  @Text('Its title.') title!: string;
  @Text('The information sheet, as plain text.') information!: string;
  @Text('The same for a child, who assents to it.', { optional: true }) assent?: string;
  @Nested(() => ScopeText, 'What it asks for, each apart from the others.', { list: true }) scopes!: ScopeText[];
}

@Output('One version of a consent form.')
export class ConsentForm {
  @Id("This version's id, which a signature names.") id!: string;
  @Text("The form's name.") name!: string;
  @Integer('The version, from 1.') version!: number;
  @Nested(() => FormText, 'Its texts.', { list: true }) texts!: FormText[];
  @Instant('When it was published. From then on it can be signed, and never changes.', { optional: true })
  publishedAt!: Date | null;
}

@Output('A page of versions of consent forms.')
export class ConsentFormPage extends PageOf(ConsentForm) {}

@Input('A consent form. Changing a published one makes its next version.')
export class SaveConsentForm {
  @Code('Its name, unique in the study.') name!: string;

  @IsObject()
  @Json(
    'By language tag: `title`, `information`, optionally `assent` for a child, and `scopes`, with a text for each that is asked for.',
    { type: 'object', selfRequired: true, additionalProperties: { type: 'object' } },
  )
  texts!: Record<string, unknown>;

  @Flag('Whether to publish it at once. By default it is a draft.', { optional: true }) publish: boolean = false;
}
