import { Code, Flag, Id, Input, Output, Text } from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';

@Output('A question that labels answer.')
export class Scheme {
  @Id("The scheme's id.") id!: string;
  @Text("The study's id.") studyId!: string;
  @Text('Its name. Analyses know its gold labels as `label.NAME`.') name!: string;
  @Text('Its values. With none, any value is allowed.', { list: true }) values!: string[];
  @Flag('Whether its values are in order.') ordered!: boolean;
}

@Output('A page of schemes.')
export class SchemePage extends PageOf(Scheme) {}

@Input('A scheme to create, or to change.')
export class SaveScheme {
  @Code('Its name, which is stored in lower case, with underscores.') name!: string;
  @Code('Its values. With none, any value is allowed.', { list: true, optional: true }) values: string[] = [];
  @Flag('Whether its values are in order.', { optional: true }) ordered: boolean = false;
}
