import {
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
import { Job } from '../../platform/jobs/job.dto.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import type { Verdict } from '../../science/learn/validation.js';
import type { Value } from '../../science/values.js';

export const VERDICTS: Verdict[] = ['better-than-chance', 'no-evidence', 'untested'];

@Output('A score, with its 95% interval from a bootstrap over participants.')
export class Estimate {
  @Real('The score.') value!: number;
  @Real('The low end of the interval.') low!: number;
  @Real('The high end of the interval.') high!: number;
}

@Output('How well one class is predicted.')
export class ClassScore {
  @Text("The class's name.") name!: string;
  @Integer('How many rows it has.') rows!: number;
  @Real('The share of the rows predicted as it that are it.') precision!: number;
  @Real('The share of its rows that are predicted as it.') recall!: number;
  @Real('The harmonic mean of precision and recall.') f1!: number;
}

@Output('Why recordings are not rows. Each is counted once.')
export class LeftOut {
  @Integer('Their consent does not cover training.') noConsent!: number;
  @Integer('They are of pilots.') pilot!: number;
  @Integer('They are excluded, by hand or for their quality.') excluded!: number;
  @Integer('`where` or `attempt` passed them over.') notSelected!: number;
  @Integer('The target gives them no class.') noClass!: number;
  @Integer('Annotators disagree on their label, or have yet to give it in an open round.') disputed!: number;
  @Integer('Every feature is missing.') noFeatures!: number;
}

@Output('What a run learned from, and its scores, pooled over predictions for participants held out of training.')
export class Outcome {
  @Integer('How many rows it used.') rows!: number;
  @Integer('How many participants they come from.') participants!: number;
  @Dictionary(['number'], 'The rows of each class.') classes!: Record<string, number>;
  @Real('The boundaries between the classes, where they divide a number.', { list: true, optional: true }) cuts!:
    number[] | null;
  @Nested(() => LeftOut, 'The recordings that it did not use.') leftOut!: LeftOut;
  @Text('The features that it used.', { list: true }) features!: string[];
  @Text('The features that were asked for, but would give the target away.', { list: true }) ruledOut!: string[];
  @Integer('How many folds the participants were split into.') folds!: number;
  @Text('The learner that was chosen in each fold.', { list: true }) learnerOfFold!: string[];
  @Nested(() => Estimate, 'The area under the ROC curve, each class against the rest, averaged. Chance is 0.5.')
  auc!: Estimate;
  @Nested(() => Estimate, 'The mean recall of the classes.') balancedAccuracy!: Estimate;
  @Nested(() => Estimate, 'The share of rows predicted rightly.') accuracy!: Estimate;
  @Real('The accuracy of always answering with the largest class.') majorityAccuracy!: number;
  @Nested(() => Estimate, 'The mean squared error of the probabilities. Lower is better.') brier!: Estimate;
  @Real('The AUC of knowing only the task, where rows differ in task.', { optional: true }) taskOnlyAuc!: number | null;
  @Nested(() => ClassScore, 'Each class on its own.', { list: true }) perClass!: ClassScore[];

  @Json('Rows by true class, then by predicted class, both in the order of `perClass`.', {
    type: 'array',
    items: { type: 'array', items: { type: 'integer' } },
  })
  confusion!: number[][];
}

@Output("The run's procedure, fitted to all of its rows.")
export class Model {
  @Id("The model's id.") id!: string;
  @Integer("Its version, which is its run's number.") version!: number;
  @Text('Its learner.') learner!: string;
  @Instant('When it stopped serving, because someone it was trained on left.', { optional: true })
  retiredAt!: Date | null;
}

@Output('One validation and training of an analysis.')
export class Run {
  @Id("The run's id.") id!: string;
  @Text("The study's id.") studyId!: string;
  @Text("The analysis's name.") analysis!: string;
  @Integer('Its number within the analysis, from 1.') number!: number;
  @Json("The analysis's settings when it ran.", { type: Object }) definition!: AnalysisDefinition;
  @Flag("Whether the study's data has changed since.") dataChanged!: boolean;
  @Flag('Whether gold labels that it used have changed since.') goldChanged!: boolean;
  @Nested(() => Job, 'The job that does it.') job!: Job;
  @Nested(() => Outcome, 'Its scores. They are here before the permutation test ends.', { optional: true })
  outcome!: Outcome | null;
  @Integer('How many permutations were tried.', { optional: true }) permutations!: number | null;
  @Real('The chance of so high an AUC if the features told nothing of the target.', { optional: true }) pValue!:
    number | null;
  @Choice(VERDICTS, 'What the test says.', { optional: true }) verdict!: Verdict | null;
  @Nested(() => Model, 'Its model.', { optional: true }) model!: Model | null;
  @Instant('When it was asked for.') createdAt!: Date;
}

@Output('A page of runs.')
export class RunPage extends PageOf(Run) {}

@Output('One row of a run, with which anyone can check its scores.')
export class RunRow {
  @Text("The participant's code.") participant!: string;
  @Text("The task's name.") task!: string;
  @Integer('The attempt.') attempt!: number;
  @Json("Its values, in the order of the outcome's `features`.", { type: 'array', items: {} }) values!: Value[];
  @Text('Its true class.') class!: string;
  @Integer('The fold in which it was held out, from 0.') fold!: number;
  @Real("Its probabilities from that fold, in the order of the outcome's `perClass`.", { list: true })
  probabilities!: number[];
}

@Output("A page of a run's rows.")
export class RunRowPage extends PageOf(RunRow) {}
