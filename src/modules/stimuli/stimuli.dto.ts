import { Choice, Code, Id, Input, Integer, Output, Real, Text } from '../../platform/api/fields.js';
import { PageOf } from '../../platform/api/pages.js';
import { MAX_STIMULUS_CHARACTERS } from '../../science/formats/limits.js';
import { AOI_KINDS, type AoiKind } from '../../science/streams.js';

@Output('Something that participants are shown.')
export class Stimulus {
  @Id("The stimulus's id.") id!: string;
  @Text("The study's id.") studyId!: string;
  @Text('Its name.') name!: string;
  @Real('Its width in pixels.', { optional: true }) width!: number | null;
  @Real('Its height in pixels.', { optional: true }) height!: number | null;
  @Text('Its web address.', { optional: true }) url!: string | null;
}

@Output('A page of stimuli.')
export class StimulusPage extends PageOf(Stimulus) {}

@Input('A stimulus to create, or to change.')
export class SaveStimulus {
  @Code('Its name, unique in the study.', { maxLength: MAX_STIMULUS_CHARACTERS }) name!: string;
  @Real('Its width in pixels.', { optional: true, positive: true }) width?: number;
  @Real('Its height in pixels.', { optional: true, positive: true }) height?: number;
  @Text('Its web address.', { optional: true }) url?: string;
}

@Output('A box on a stimulus.')
@Input('An area of interest to create.', 'CreateAoi')
export class AoiBox {
  @Code('Its name, unique on its stimulus.') name!: string;
  @Choice(AOI_KINDS, 'Its kind.', { optional: true }) kind: AoiKind = 'region';
  @Real("Its left edge, in pixels from the stimulus's.") x!: number;
  @Real("Its top edge, in pixels from the stimulus's.") y!: number;
  @Real('Its width in pixels.', { positive: true }) width!: number;
  @Real('Its height in pixels.', { positive: true }) height!: number;
  @Text('The text in it.', { optional: true }) text?: string | null;
  @Integer('For a word: its line of text.', { optional: true }) line?: number | null;
  @Integer('For a result or an advert: its rank.', { optional: true }) rank?: number | null;
}

@Output('An area of interest on a stimulus.')
export class Aoi extends AoiBox {
  @Id("The AOI's id.") id!: string;
}

@Output('A page of AOIs.')
export class AoiPage extends PageOf(Aoi) {}
