import type { Eye } from '../../../streams.js';
import type { Tape } from '../tracker-format.js';
import { ABSENT, type Column } from './table/columns.js';
import type { Cursor } from './table/cursor.js';

export interface EyeColumns {
  x: Column;
  y: Column;
  pupil?: Column;
  validity?: Column;
  pupilValidity?: Column;
  /** Says whether the sample is in a fixation, for an export that does not give the fixations themselves. */
  flag?: Column;
}

interface Conventions {
  /** Of a validity cell that is not empty. */
  isInvalid?: (validity: string) => boolean;
  /** Whether this position stands for none. */
  isPlaceholder?: (x: number, y: number) => boolean;
  /** Of a flag's cell. */
  meansFixation?: (flag: string) => boolean;
  toScreenX?: (x: number) => number;
  toScreenY?: (y: number) => number;
}

/** The gaze in a row: each eye that the export has, or else the tracker's own mean of the two. */
export class GazeColumns {
  /** The mean of the valid eyes in the sample last written. */
  meanX = NaN;
  meanY = NaN;
  private readonly eyes: Eye[];
  private readonly flagged: EyeColumns[];

  constructor(
    private readonly cursor: Cursor,
    private readonly columns: Record<Eye, EyeColumns>,
    private readonly conventions: Conventions = {},
  ) {
    const isExported = (eye: Eye): boolean => columns[eye].x !== ABSENT && columns[eye].y !== ABSENT;
    const single = (['left', 'right'] as const).filter(isExported);
    this.eyes = single.length < 2 && isExported('cyclopean') ? ['cyclopean'] : single;
    this.flagged = [columns.right, columns.left, columns.cyclopean].filter(({ flag = ABSENT }) => flag !== ABSENT);
  }

  get isExported(): boolean {
    return this.eyes.length > 0;
  }

  writeSample(tape: Tape, timeMs: number): void {
    const { isPlaceholder, toScreenX, toScreenY } = this.conventions;
    let [sumX, sumY, valid] = [0, 0, 0];
    tape.sample(timeMs, this.inFixation());
    for (const eye of this.eyes) {
      const x = this.cursor.number(this.columns[eye].x);
      const y = this.cursor.number(this.columns[eye].y);
      if (Number.isNaN(x + y) || this.isLost(eye) || isPlaceholder?.(x, y)) {
        tape.gaze(eye, NaN, NaN, this.pupil(eye));
        continue;
      }
      const screenX = toScreenX?.(x) ?? x;
      const screenY = toScreenY?.(y) ?? y;
      tape.gaze(eye, screenX, screenY, this.pupil(eye));
      sumX += screenX;
      sumY += screenY;
      valid++;
    }
    this.meanX = sumX / valid;
    this.meanY = sumY / valid;
  }

  /** By one eye, the right where it was seen. */
  private inFixation(): number {
    if (this.flagged.length === 0) return NaN;
    const { flag = ABSENT } = this.flagged.find(({ x }) => this.cursor.has(x)) ?? this.flagged[0];
    return this.conventions.meansFixation?.(this.cursor.text(flag)) ? 1 : 0;
  }

  private isLost(eye: Eye): boolean {
    if (this.isInvalid(this.columns[eye].validity)) return true;
    return eye === 'cyclopean' && this.isLost('left') && this.isLost('right');
  }

  private isInvalid(column = ABSENT): boolean {
    const validity = this.cursor.text(column);
    return validity !== '' && (this.conventions.isInvalid?.(validity) ?? false);
  }

  /** Trackers write 0 or −1 for a pupil that they did not measure. */
  private pupil(eye: Eye): number {
    const { pupil = ABSENT, validity, pupilValidity = validity } = this.columns[eye];
    if (eye === 'cyclopean' && pupil === ABSENT) {
      const [left, right] = [this.pupil('left'), this.pupil('right')];
      return (left + right) / 2 || left || right;
    }
    const size = this.cursor.number(pupil);
    return size > 0 && !this.isInvalid(pupilValidity) ? size : NaN;
  }
}
