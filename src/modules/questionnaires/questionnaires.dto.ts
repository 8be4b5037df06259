import { IsObject } from 'class-validator';
import {
  Arguments,
  Code,
  Dictionary,
  Flag,
  Id,
  Input,
  Instant,
  Integer,
  Json,
  Nested,
  Output,
  Real,
  Text,
} from '../../platform/api/fields.js';
import { PageOf, PageRequest } from '../../platform/api/pages.js';
import type { Answers, Item, Scale, Wording } from '../../science/questionnaires/instrument.js';
import type { Values } from '../../science/values.js';

const OBJECT = { type: 'object', selfRequired: false, additionalProperties: true };
const OBJECTS = { type: 'array', items: { type: 'object' } };
const WORDING = { oneOf: [{ type: 'string' }, { type: 'object', additionalProperties: { type: 'string' } }] };

export const ANSWERS = 'By item: a value, a list for multiple choice, or a value by row for a matrix.';
export const ANSWERS_SCHEMA = { ...OBJECT, selfRequired: true };

@Output('One version of a questionnaire.')
export class Questionnaire {
  @Id("The questionnaire's id.") id!: string;
  @Text('Its name.') name!: string;
  @Integer('The version, from 1.') version!: number;
  @Json('Its title, as a text or by language.', WORDING, { optional: true }) title?: Wording;
  @Json('What participants read first.', WORDING, { optional: true }) instructions?: Wording;
  @Json('Its items, with their right answers.', OBJECTS) items!: Item[];
  @Json('Its scales.', OBJECTS) scales!: Scale[];
}

@Output('A page of questionnaires, each in its newest version.')
export class QuestionnairePage extends PageOf(Questionnaire) {}

@Arguments()
export class WhichVersion {
  @Integer('The version; by default the newest.', { optional: true, min: 1 }) version?: number;
}

@Input('A questionnaire. Changing one that has answers makes its next version.')
export class SaveQuestionnaire {
  @Code('Its name, unique in the study.') name!: string;
  @Json('Its title, as a text or by language.', WORDING, { optional: true }) title?: unknown;
  @Json('What participants read first.', WORDING, { optional: true }) instructions?: unknown;

  @Json('Each with `name`, `type` and `text`. Left out, they stay as they are, as for one read from a file.', OBJECTS, {
    optional: true,
  })
  items?: unknown;

  @Json('Each with `name` and `items`, as a list or by name.', { oneOf: [OBJECTS, OBJECT] }, { optional: true })
  scales?: unknown;
}

@Output('One scale in one wave, over all who have consented and are not pilots.')
export class ScaleSummary {
  @Text("The scale's name.") scale!: string;
  @Text('The wave. Empty for none.') wave!: string;
  @Integer('How many items it has.') items!: number;
  @Integer('How many responses have a score.') scored!: number;
  @Real('The mean of those scores.', { optional: true }) mean!: number | null;
  @Real('Their sample SD.', { optional: true }) sd!: number | null;
  @Integer('How many responses have points for every item.') complete!: number;
  @Real("Cronbach's alpha, over those.", { optional: true }) alpha!: number | null;
  @Text('Why there is no alpha.', { optional: true }) reason!: string | null;
}

@Output("A study's scales.")
export class Scales {
  @Nested(() => ScaleSummary, 'One for each scale and wave.', { list: true }) items!: ScaleSummary[];
}

@Output("One participant's answers to a questionnaire in one wave.")
export class QuestionnaireResponse {
  @Id("The response's id.") id!: string;
  @Text("The participant's code.") participant!: string;
  @Text("The questionnaire's name.") questionnaire!: string;
  @Integer('The version that was answered.') version!: number;
  @Text('The wave. Empty for none.') wave!: string;
  @Json(`${ANSWERS} Free text is there only while their consent covers quotes.`, ANSWERS_SCHEMA) answers!: Answers;
  @Flag('Whether it was handed in. One that was not has no scores.') complete!: boolean;
  @Dictionary(['string', 'number'], 'By scale.') scores!: Values;
  @Instant('When it was last saved.') savedAt!: Date;
}

@Output('A page of responses.')
export class ResponsePage extends PageOf(QuestionnaireResponse) {}

@Arguments()
export class ResponseFilter extends PageRequest {
  @Text('Only those of the participant with this code.', { optional: true }) participant?: string;
  @Text('Only those to this questionnaire.', { optional: true }) questionnaire?: string;
  @Text('Only those of this wave.', { optional: true }) wave?: string;
}

@Input('Answers that were given elsewhere, as on paper.')
export class RecordResponse {
  @Code("The participant's code. They must have consented.") participant!: string;
  @Code("The questionnaire's name.") questionnaire!: string;
  @Integer('The version that was answered; by default the newest.', { optional: true, min: 1 }) version?: number;
  @Code('The wave, such as `pre`.', { optional: true }) wave?: string;
  @IsObject() @Json(ANSWERS, ANSWERS_SCHEMA) answers!: Record<string, unknown>;
  @Flag('Whether required items may be blank, as they can be on paper.', { optional: true }) allowMissing: boolean =
    false;
}
