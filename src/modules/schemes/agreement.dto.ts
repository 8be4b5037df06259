import { Integer, Nested, Output, Real, Text } from '../../platform/api/fields.js';

@Output('One cell of a confusion matrix.')
export class ConfusionCell {
  @Text("The first annotator's value.") first!: string;
  @Text("The second annotator's value.") second!: string;
  @Integer('How many items got these two values.') items!: number;
}

@Output("Cohen's kappa, over the items that both annotators labelled.")
export class Kappa {
  @Integer('How many items that is.') items!: number;
  @Real('The share of them on which they agree.', { optional: true }) observed!: number | null;
  @Real('The share on which they would agree by chance.', { optional: true }) chance!: number | null;
  @Real('(observed − chance) / (1 − chance).', { optional: true }) cohenKappa!: number | null;
  @Real('The low end of its 95% interval.', { optional: true }) low!: number | null;
  @Real('The high end of its 95% interval.', { optional: true }) high!: number | null;
  @Text("Landis and Koch's word for it.", { optional: true }) strength!: string | null;
  @Text('Why there is no kappa.', { optional: true }) reason!: string | null;
  @Nested(() => ConfusionCell, 'The cells of the confusion matrix that are not 0.', { list: true })
  confusion!: ConfusionCell[];
}

@Output('The kappa of two annotators.')
export class PairKappa extends Kappa {
  @Text('The first and the second.', { list: true }) annotators!: string[];
}

@Output('The kappa within one task.')
export class TaskKappa extends Kappa {
  @Text("The task's name.") task!: string;
}

@Output('How well annotators agree under one scheme.')
export class Agreement extends Kappa {
  @Text('Everyone who gave a label.', { list: true }) annotators!: string[];
  @Nested(() => PairKappa, 'Every two annotators who share an item.', { list: true }) pairs!: PairKappa[];
  @Nested(() => TaskKappa, 'Each task on its own.', { list: true }) tasks!: TaskKappa[];
}
