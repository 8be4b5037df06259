import { ApiExtraModels, getSchemaPath, refs } from '@nestjs/swagger';
import { Choice, Flag, Id, Integer, Json, Nested, Output, Real, Text } from '../../platform/api/fields.js';
import { ProblemDetails } from '../../platform/errors/problem.dto.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import type { Verdict } from '../../science/learn/validation.js';
import { Model, Outcome, VERDICTS } from '../analyses/runs.dto.js';
import { StudyQuality } from '../gaze/gaze.dto.js';
import { IMPORT_KINDS, type ImportKind } from '../imports/imports.dto.js';
import { ScaleSummary } from '../questionnaires/questionnaires.dto.js';
import { Agreement } from '../schemes/agreement.dto.js';
import { Counts } from '../studies/studies.dto.js';

@Output("An analysis's latest run.")
export class RunSummary {
  @Id("The run's id.") runId!: string;
  @Json("The analysis's settings when it ran.", { type: Object }) definition!: AnalysisDefinition;
  @Flag("Whether the study's data has changed since.") dataChanged!: boolean;
  @Flag('Whether gold labels that it used have changed since.') goldChanged!: boolean;
  @Integer('How many permutations were tried.', { optional: true }) permutations!: number | null;
  @Real('The p-value of the AUC.', { optional: true }) pValue!: number | null;
  @Choice(VERDICTS, 'What the test says.', { optional: true }) verdict!: Verdict | null;
  @Nested(() => Model, 'Its model.', { optional: true }) model!: Model | null;
  @Nested(() => ProblemDetails, 'Why it has no scores.', { optional: true }) problem!: ProblemDetails | null;
}

/** With its scores, once it has any. */
export type AnalysisResult = RunSummary | (RunSummary & Outcome);

@Output('Something that imports left out, or found odd.')
export class DataWarning {
  @Choice(IMPORT_KINDS, 'The table.') holds!: ImportKind;
  @Text('What it is.') message!: string;
  @Integer('How often it arose.') count!: number;
}

const byName = (schema: object): object => ({ type: 'object', selfRequired: true, additionalProperties: schema });

@Output('All that a report shows.')
@ApiExtraModels(Agreement, RunSummary, Outcome)
export class Results {
  @Text("The study's name.") study!: string;
  @Flag("Whether the study's data is simulated.") simulated!: boolean;
  @Text('That its retention date is within 30 days.', { optional: true }) warning!: string | null;
  @Nested(() => Counts, 'How much data the study holds.') counts!: Counts;
  @Integer('Registered participants with no consent, of whom nothing is used.') withoutConsent!: number;
  @Integer('Participants who have withdrawn.') withdrawn!: number;
  @Integer('Pilots, who are in the counts and in no score.') pilots!: number;
  @Nested(() => DataWarning, 'What imports left out, or found odd.', { list: true }) warnings!: DataWarning[];
  @Nested(() => StudyQuality, 'The quality of its gaze, and who is left out.') quality!: StudyQuality;
  @Nested(() => ScaleSummary, "Questionnaires' scales, by wave.", { list: true }) scales!: ScaleSummary[];

  @Json("Annotators' agreement, by scheme.", byName({ $ref: getSchemaPath(Agreement) }))
  agreement!: Record<string, Agreement>;

  @Json(
    "Each analysis's latest run, by name, with the fields of its outcome once it has one.",
    byName({
      anyOf: [{ $ref: getSchemaPath(RunSummary) }, { allOf: refs(RunSummary, Outcome) }],
    }),
  )
  analyses!: Record<string, AnalysisResult>;
}

export class ResultsFilter {
  @Text('Only these analyses, in this order. Repeat it for each.', { optional: true, list: true }) analysis?: string[];
}
