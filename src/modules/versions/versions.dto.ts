import { Choice, Flag, Id, Input, Instant, Integer, Output, Real, Text } from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import type { Verdict } from '../../science/learn/chance-test.js';
import { VERDICTS } from '../runs/runs.dto.js';

@Output("The models of one finished run. A version's number is its run's.")
export class Version {
  @Text("The analysis's name.") analysis!: string;
  @Integer('Its number.') version!: number;
  @Id("The run's id.") runId!: string;
  @Choice(VERDICTS, 'What the test says. Of several models, the best.') verdict!: Verdict;
  @Real('Its AUC. With `per`, each model has its own.', { optional: true }) auc!: number | null;
  @Flag('Whether it answers the predictions that name no version.') production!: boolean;
  @Flag('Whether a model of it no longer serves, because someone it was trained on left.') retired!: boolean;
  @Instant('When its run was asked for.') createdAt!: Date;
}

@Output('A page of versions.')
export class VersionPage extends PageOf(Version) {}

@Input('A version to put into production.')
export class Promote {
  @Integer('Its number.', { min: 1 }) version!: number;
  @Flag('Lets models serve that found no evidence. It is audited.', { optional: true }) override: boolean = false;
}
