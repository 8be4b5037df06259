import { Arguments, Code, Id, Input, Output, Real, Text } from '../../platform/api/fields.js';
import { PageOf, PageRequest } from '../../platform/api/pages.js';
import { MAX_STIMULUS_CHARACTERS } from '../../science/formats/limits.js';

@Output("One annotator's value for a recording, a span of it or an AOI in it.")
export class Label {
  @Id("The label's id.") id!: string;
  @Text("The scheme's name.") scheme!: string;
  @Id("The recording's id.") recordingId!: string;
  @Text("The annotator's name.") annotator!: string;
  @Text('The value.') value!: string;
  @Real('For a span: its start.', { optional: true }) startMs!: number | null;
  @Real('For a span: its end.', { optional: true }) endMs!: number | null;
  @Text("For an AOI: its stimulus's name.", { optional: true }) stimulus!: string | null;
  @Text('For an AOI: its name.', { optional: true }) aoi!: string | null;
}

@Output('A page of labels.')
export class LabelPage extends PageOf(Label) {}

@Arguments()
export class LabelFilter extends PageRequest {
  @Text('Only those under this scheme.', { optional: true }) scheme?: string;
  @Id('Only those of this recording.', { optional: true }) recordingId?: string;
}

@Input("A label to give. It replaces the annotator's earlier one for the same item.")
export class SubmitLabel {
  @Code("The scheme's name.") scheme!: string;
  @Id("The recording's id.") recordingId!: string;
  @Code('The value.') value!: string;
  @Code("Whose label it is. A coordinator must say; an annotator's is their own.", { optional: true })
  annotator?: string;
  @Real("For a span: its start, on the recording's clock.", { optional: true }) startMs?: number;
  @Real('For a span: its end.', { optional: true }) endMs?: number;
  @Code("For an AOI: its stimulus's name, by default the task's.", {
    optional: true,
    maxLength: MAX_STIMULUS_CHARACTERS,
  })
  stimulus?: string;
  @Code('For an AOI: its name.', { optional: true }) aoi?: string;
}
