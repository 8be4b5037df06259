import { Code, Id, Input, Integer, Json, Output, Text } from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import { LEARNER_NAMES } from '../../science/learn/learners/registry.js';

const SCALAR = { oneOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }] };

@Input('An analysis to create, or to change.')
export class SaveAnalysis {
  @Code('Its name, unique in the study.') name!: string;

  @Json('What to predict: a name such as `participant.group`, or `{ from, minus, classes }`.', {
    oneOf: [{ type: 'string' }, { type: 'object' }],
  })
  target!: unknown;

  @Text('What to predict it from: sets such as `gaze`, or names, in which `*` is a wildcard.', { list: true })
  features!: string[];

  @Json(
    'Keeps the rows in which each name has its value, or one of its values.',
    {
      type: 'object',
      selfRequired: false,
      additionalProperties: { oneOf: [...SCALAR.oneOf, { type: 'array', items: SCALAR }] },
    },
    { optional: true },
  )
  where?: unknown;

  @Text(`Any of ${LEARNER_NAMES.join(', ')}; by default logistic. Of several, one is chosen inside each fold.`, {
    list: true,
    optional: true,
  })
  learners?: string[];

  @Text('`weights`, the default, gives every class the same weight in training, and `none` every row.', {
    optional: true,
  })
  balance?: string;

  @Integer('The most permutations to test with; by default 199. With 0 the verdict is `untested`.', { optional: true })
  permutations?: number;

  @Integer('The same data and seed give the same result; by default 1.', { optional: true }) seed?: number;

  @Json(
    'Which attempts to use: `latest`, the default, `all`, or a number.',
    { oneOf: [{ type: 'string' }, { type: 'integer' }] },
    { optional: true },
  )
  attempt?: unknown;
}

@Output('A target, features and learners.')
export class Analysis {
  @Id("The analysis's id.") id!: string;
  @Text("The study's id.") studyId!: string;
  @Text('Its name.') name!: string;
  @Json('Its settings, with the defaults filled in.', { type: Object }) definition!: AnalysisDefinition;
}

@Output('A page of analyses.')
export class AnalysisPage extends PageOf(Analysis) {}
