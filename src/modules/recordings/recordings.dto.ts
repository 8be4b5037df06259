import { Min } from 'class-validator';
import {
  Arguments,
  Choice,
  Code,
  Day,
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
import { PageOf, PageRequest } from '../../platform/api/pages.js';
import type { AttributeChanges } from '../../platform/database/save-by-api.js';
import { MAX_ATTEMPT } from '../../science/formats/limits.js';
import type { Attributes } from '../../science/formats/rows.js';
import { ENDINGS } from '../../science/protocol/outcome.js';
import { ExportFilter } from '../participants/participants.dto.js';

@Output("A recording's own screen and calibration, which outweigh its files' and the study's.")
@Input("A recording's own screen and calibration.", 'RecordingSetupInput')
export class RecordingSetup {
  @Integer("The screen's width in pixels.", { optional: true, min: 1 }) width?: number;
  @Integer("The screen's height in pixels.", { optional: true, min: 1 }) height?: number;
  @Real('Its width in millimetres.', { optional: true, positive: true }) widthMm?: number;
  @Real('Its height in millimetres.', { optional: true, positive: true }) heightMm?: number;
  @Real('Its distance from the eyes, in millimetres.', { optional: true, positive: true }) distanceMm?: number;
  @Min(0) @Real('The error of the calibration, in degrees.', { optional: true }) calibrationErrorDeg?: number;
}

@Output("One participant's attempt at one task.")
export class Recording {
  @Id("The recording's id.") id!: string;
  @Text("The study's id.") studyId!: string;
  @Text("The participant's code.") participant!: string;
  @Text("The task's name.") task!: string;
  @Integer('Which attempt it is, from 1.') attempt!: number;
  @Real('When it starts, on the clock of its data.', { optional: true }) startMs!: number | null;
  @Real('When it ends, on the clock of its data.', { optional: true }) endMs!: number | null;
  @Day('The day on which it was made, where that was given.', { optional: true }) date!: string | null;
  @Flag('Whether the participant is still at the task, in their visit.') open!: boolean;
  @Choice(ENDINGS, 'How a task in a visit ended.', { optional: true }) ending!: string | null;
  @Text('What they answered to it, where their consent covers quotes.', { optional: true }) answer!: string | null;
  @Nested(() => RecordingSetup, 'Its own screen and calibration.', { optional: true }) setup!: RecordingSetup | null;
  @Text('Why it was excluded by hand. Its `quality` also tells of the rules.', { optional: true }) excluded!:
    string | null;
  @Dictionary(['string', 'number'], 'What analyses know as `recording.NAME`, with `age` where it can be derived.')
  attributes!: Attributes;
}

@Output('A page of recordings.')
export class RecordingPage extends PageOf(Recording) {}

@Arguments()
export class RecordingFilter extends PageRequest {
  @Text('Only those of the participant with this code.', { optional: true }) participant?: string;
  @Text('Only those of this task.', { optional: true }) task?: string;
}

@Arguments()
export class RecordingExportFilter extends ExportFilter {
  @Flag('Whether to include excluded recordings. By default not.', { optional: true }) excluded: boolean = false;
}

@Input('A recording to create, or to change.')
export class SaveRecording {
  @Code("The participant's code. They must have consented.") participant!: string;
  @Code("The task's name. A new one creates the task.") task!: string;
  @Integer('Which attempt it is.', { optional: true, min: 1, max: MAX_ATTEMPT }) attempt: number = 1;
  @Real('When it starts, on the clock of its data.', { optional: true }) startMs?: number;
  @Real('When it ends, on the clock of its data.', { optional: true }) endMs?: number;
  @Day('The day on which it was made, from which the age follows.', { optional: true }) date?: string;
  @Nested(() => RecordingSetup, 'Its own screen and calibration.', { optional: true }) setup?: RecordingSetup;
  @Text('Why to leave it out of analyses. `no` takes it in again.', { optional: true }) excluded?: string;
  @Dictionary(['string', 'number'], 'Values to set, by name. Null removes one.', { optional: true })
  attributes?: AttributeChanges;
}
