import {
  Arguments,
  Choice,
  Dictionary,
  Flag,
  Id,
  Instant,
  Integer,
  Json,
  Nested,
  Output,
  Real,
  Text,
} from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import type { Settings } from '../../science/learn/settings.js';
import { Job } from '../../platform/jobs/job.dto.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import type { Value } from '../../science/values.js';
import type { Verdict } from '../../science/learn/chance-test.js';
import { Outcome } from './outcome.dto.js';

export const VERDICTS: Verdict[] = ['better-than-chance', 'no-evidence', 'untested'];

@Output("The run's procedure, fitted to all of its rows.")
export class Model {
  @Id("The model's id.") id!: string;
  @Integer("Its version, which is its run's number.") version!: number;
  @Text('Its learner.') learner!: string;
  @Dictionary(['string', 'number'], "The learner's settings.") settings!: Settings;
  @Text('The features that it needs. With `select`, those that were kept.', { list: true }) features!: string[];
  @Instant('When it stopped serving, because someone it was trained on left.', { optional: true })
  retiredAt!: Date | null;
}

@Output('A model, with what its test against chance says.')
export class TestedModel {
  @Integer('How many permutations were tried.', { optional: true }) permutations!: number | null;
  @Real("The chance of so high an AUC if the features told nothing. Among a run's parts, with Holm's adjustment.", {
    optional: true,
  })
  pValue!: number | null;
  @Choice(VERDICTS, 'What the test says. For a run with `per`, the best of theirs.', { optional: true })
  verdict!: Verdict | null;
  @Nested(() => Model, 'The model.', { optional: true }) model!: Model | null;
}

@Output('The model of one task, of one checkpoint, or of both.')
export class RunPart extends TestedModel {
  @Text("With `per`, the task's name or the value of its attribute.", { optional: true }) name!: string | null;
  @Integer('The seconds that it sees, unless it sees whole recordings.', { optional: true }) checkpointS!:
    number | null;
  @Nested(() => Outcome, 'Its scores.', { optional: true }) outcome!: Outcome | null;
}

@Output('A part whose rows cannot be validated.')
export class SkippedPart {
  @Text("With `per`, the task's name or the value of its attribute.", { optional: true }) name!: string | null;
  @Integer('The seconds that it sees, unless it sees whole recordings.', { optional: true }) checkpointS!:
    number | null;
  @Text('Why.') reason!: string;
}

@Output('One validation and training of an analysis. With `per`, its scores and models are those of its `parts`.')
export class Run extends TestedModel {
  @Id("The run's id.") id!: string;
  @Text("The study's id.") studyId!: string;
  @Text("The analysis's name.") analysis!: string;
  @Integer('Its number within the analysis, from 1.') number!: number;
  @Json("The analysis's settings when it ran.", { type: Object }) definition!: AnalysisDefinition;
  @Dictionary(['string', 'number'], 'The versions of Sightline and of each feature set.') versions!: Record<
    string,
    string | number
  >;
  @Flag("Whether the study's data is simulated.") simulated!: boolean;
  @Flag("Whether the study's data has changed since.") dataChanged!: boolean;
  @Flag('Whether gold labels that it used have changed since.') goldChanged!: boolean;
  @Nested(() => Job, 'The job that does it.') job!: Job;
  @Nested(() => Outcome, 'Its scores. They are here before the permutation test ends.', { optional: true })
  outcome!: Outcome | null;
  @Nested(() => RunPart, 'Its models for tasks and checkpoints.', { list: true }) parts!: RunPart[];
  @Nested(() => SkippedPart, 'The tasks and checkpoints that have none.', { list: true }) skipped!: SkippedPart[];
  @Integer("The analysis's version in production.", { optional: true }) productionVersion!: number | null;
  @Instant('When it was asked for.') createdAt!: Date;
}

@Output('A page of runs.')
export class RunPage extends PageOf(Run) {}

@Output('One row of a run, with which anyone can check its scores.')
export class RunRow {
  @Text('With `per`, the part that it is in.', { optional: true }) part!: string | null;
  @Integer('The checkpoint that it is for.', { optional: true }) checkpointS!: number | null;
  @Text("The participant's code.") participant!: string;
  @Text("The task's name. Null with `unit: participant`, as is the attempt.", { optional: true }) task!: string | null;
  @Integer('The attempt.', { optional: true }) attempt!: number | null;
  @Text('With `unit: aoi`, its stimulus.', { optional: true }) stimulus!: string | null;
  @Text('With `unit: aoi`, its AOI.', { optional: true }) aoi!: string | null;
  @Json("Its values, in the order of the outcome's `features`.", { type: 'array', items: {} }) values!: Value[];
  @Text('Its true class.') class!: string;
  @Integer('The fold in which it was held out, from 0. Null in a hold-out cohort.', { optional: true }) fold!:
    number | null;
  @Real("Its probabilities, once its fold is done, in the order of the outcome's `perClass`.", {
    list: true,
    optional: true,
  })
  probabilities!: number[] | null;
}

@Output("A page of a run's rows.")
export class RunRowPage extends PageOf(RunRow) {}

@Arguments()
export class WhichPart {
  @Text('With `per`, the name of the part.', { optional: true }) part?: string;
  @Integer('The checkpoint; by default the model of whole recordings.', { optional: true }) checkpointS?: number;
}
