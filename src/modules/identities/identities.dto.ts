import { Arguments, Day, Dictionary, Input, Output, Text } from '../../platform/api/fields.js';
import { PageOf, PageRequest } from '../../platform/api/pages.js';

@Output('Who a participant is. Only coordinators see it, and each look is audited.')
export class Identity {
  @Text("The participant's code.") participant!: string;
  @Text('Their name.', { optional: true }) name?: string;
  @Text('How to reach them.', { optional: true }) contact?: string;
  @Day('Their date of birth.', { optional: true }) dateOfBirth?: string;
  @Dictionary(['string'], "What else identifies them, such as a guardian's name.") details!: Record<string, string>;
  @Dictionary(['string'], 'The names under their signatures, by signer.') signedBy!: Record<string, string>;
}

@Output('A page of identities.')
export class IdentityPage extends PageOf(Identity) {}

@Input('Who a participant is. It is stored encrypted.')
export class SetIdentity {
  @Text('Their name.', { optional: true }) name?: string;
  @Text('How to reach them.', { optional: true }) contact?: string;
  @Day('Their date of birth.', { optional: true }) dateOfBirth?: string;
  @Dictionary(['string'], "What else identifies them, such as a guardian's name.", { optional: true })
  details?: Record<string, string>;
}

@Input('Parts of an identity to set or to remove. The others stay.')
export class ChangeIdentity extends SetIdentity {
  @Text('`name`, `contact`, `dateOfBirth`, or names of details.', { optional: true, list: true }) remove: string[] = [];
}

@Arguments()
export class IdentitySearch extends PageRequest {
  @Text('Only those whose identity has each of these words, whatever their case and accents.', { optional: true })
  text?: string;
}

@Input('Which identities to find.')
export class SearchIdentities extends IdentitySearch {}
