import { Code, Dictionary, Id, Input, Output, Text } from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import type { AttributeChanges } from '../../platform/database/save-by-api.js';
import type { Attributes } from '../../science/formats/rows.js';

@Output('Something that participants do.')
export class Task {
  @Id("The task's id.") id!: string;
  @Text('Its name.') name!: string;
  @Text('What participants are asked.', { optional: true }) prompt!: string | null;
  @Dictionary(['string', 'number'], 'What analyses know as `task.NAME`.') attributes!: Attributes;
}

@Output('A page of tasks.')
export class TaskPage extends PageOf(Task) {}

@Input('A task to create, or to change.')
export class SaveTask {
  @Code('Its name, unique in the study.') name!: string;
  @Text('What participants are asked.', { optional: true }) prompt?: string;
  @Dictionary(['string', 'number'], 'Values to set, by name. Null removes one.', { optional: true })
  attributes?: AttributeChanges;
}
