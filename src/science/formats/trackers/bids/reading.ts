import type { Eye } from '../../../streams.js';
import type { Findings } from '../../findings.js';
import type { Tape, TrackerFile } from '../tracker-format.js';
import type { Row } from './rows.js';
import type { Axes } from './screen.js';
import type { Sidecar } from './sidecar.js';

/** What the readers of both kinds of file work with. */
export interface Reading {
  file: TrackerFile;
  sidecar: Sidecar;
  /** Whether Sightline wrote the file, so that its extra columns mean what they do here. */
  isOwn: boolean;
  eye: Eye;
  row: Row;
  tape: Tape;
  findings: Findings;
  /** Throws where positions cannot be turned into pixels. */
  findAxes(): Axes;
}
