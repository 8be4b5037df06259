import { Dictionary, Id, Instant, Output, Text } from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';

@Output('Who did what, and when. It holds no personal values.')
export class AuditEntry {
  @Id("The entry's id.") id!: string;
  @Instant('When it was done.') at!: Date;
  @Id('The account that did it.') accountId!: string;
  @Text("That account's name.") accountName!: string;
  @Text('What was done, such as `participant.register`.') action!: string;
  @Id('The id of what it was done to.', { optional: true }) subjectId!: string | null;
  @Dictionary(['string', 'number'], 'Counts, and other facts that are not personal.') details!: object;
}

@Output('A page of the audit log.')
export class AuditPage extends PageOf(AuditEntry) {}
