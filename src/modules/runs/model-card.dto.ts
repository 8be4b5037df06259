import { Output, Text } from '../../platform/api/fields.js';

@Output('What a model is, how it was tested and where it should not be trusted, in sentences.')
export class ModelCard {
  @Text('The analysis, its part and its version.') title!: string;
  @Text('What it learned from.', { list: true }) data!: string[];
  @Text('What it is given.', { list: true }) features!: string[];
  @Text('How it was made.', { list: true }) procedure!: string[];
  @Text('How well it did.', { list: true }) scores!: string[];
  @Text('What the test against chance says.') verdict!: string;
  @Text('What to bear in mind.', { list: true }) limits!: string[];
  @Text('A paragraph for the methods section of a paper.') methods!: string;
}
