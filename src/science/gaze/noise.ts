import type { GazePoint } from './gaze-point.js';

/** Sample-to-sample root mean square, the usual measure of a tracker's precision. */
export class Noise {
  private steps = 0;
  private squaresPx = 0;
  private squaresDeg = 0;

  /** Counts the step that led to a point. */
  addStep({ stepPx, stepDeg }: GazePoint): void {
    if (Number.isNaN(stepPx)) return;
    this.steps++;
    this.squaresPx += stepPx * stepPx;
    this.squaresDeg += stepDeg * stepDeg;
  }

  add(other: Noise): void {
    this.steps += other.steps;
    this.squaresPx += other.squaresPx;
    this.squaresDeg += other.squaresDeg;
  }

  rms(): { rmsPx: number | null; rmsDeg: number | null } {
    const [rmsPx, rmsDeg] = [this.squaresPx, this.squaresDeg].map((squares) => Math.sqrt(squares / this.steps));
    return { rmsPx: Number.isNaN(rmsPx) ? null : rmsPx, rmsDeg: Number.isNaN(rmsDeg) ? null : rmsDeg };
  }
}
