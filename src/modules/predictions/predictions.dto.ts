import {
  Choice,
  Code,
  Dictionary,
  Flag,
  Id,
  Input,
  Integer,
  Nested,
  Output,
  Real,
  Text,
} from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import type { Verdict } from '../../science/learn/validation.js';
import type { Values } from '../../science/values.js';
import { VERDICTS } from '../analyses/runs.dto.js';

const MAX_FIXATIONS = 20_000;

@Input('One fixation. It needs `durationMs`, or both `startMs` and `endMs`.')
export class SentFixation {
  @Real("Pixels from the stimulus's left edge. A fixation with a null position is left out.", { optional: true }) x?:
    number | null;
  @Real("Pixels from the stimulus's top edge.", { optional: true }) y?: number | null;
  @Real('When it starts. Without times, fixations are taken in the order sent.', { optional: true }) startMs?:
    number | null;
  @Real('When it ends.', { optional: true }) endMs?: number | null;
  @Real('How long it lasts. A fixation of 0 or less is left out.', { optional: true }) durationMs?: number | null;
  @Text("The stimulus's name, by default the task's.", { optional: true }) stimulus?: string | null;
}

@Input('What to predict for: a stored recording, or data that is sent now and is not stored.')
export class Predict {
  @Id('A stored recording.', { optional: true }) recordingId?: string;

  @Nested(() => SentFixation, `Up to ${MAX_FIXATIONS} fixations.`, {
    optional: true,
    list: true,
    maxItems: MAX_FIXATIONS,
  })
  fixations?: SentFixation[];

  @Code("The task that the fixations are from, where the model uses its attributes or its stimulus's AOIs.", {
    optional: true,
  })
  task?: string;

  @Dictionary(
    ['number'],
    'When each stimulus came on, for AOIs with a time span. By default with its first fixation.',
    { optional: true },
  )
  onsetsMs?: Record<string, number>;

  @Dictionary(
    ['string', 'number'],
    "The model's features that are not from fixations, such as `participant.age`. Null says that one is unknown.",
    { optional: true },
  )
  values?: Values;

  @Integer('The version of the model to ask; by default the latest.', { optional: true, min: 1 }) modelVersion?: number;
}

@Output("A model's answer.")
export class Prediction {
  @Text('The most probable class.') class!: string;
  @Dictionary(['number'], 'The probability of each class.') probabilities!: Record<string, number>;
  @Choice(VERDICTS, 'Whether the model was shown to beat chance on new people. If not, do not act on it.')
  verdict!: Verdict;
  @Text("The analysis's name.") analysis!: string;
  @Id("The model's id.") modelId!: string;
  @Integer("The model's version.") modelVersion!: number;
  @Flag("Whether the model was trained on this stored recording's participant, which flatters it.")
  seenInTraining!: boolean;
  @Flag('Whether the model was trained on simulated data.') simulated!: boolean;
}

@Output('A page of predictions.')
export class PredictionPage extends PageOf(Prediction) {}
