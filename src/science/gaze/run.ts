import { type GazePoint, isLost, type Sink } from './gaze-point.js';
import { Noise } from './noise.js';

/** Consecutive points on one stimulus that may become a fixation. It keeps their sums and not the points. */
export class Run {
  readonly noise = new Noise();
  lastMs = NaN;
  private sumX = 0;
  private sumY = 0;
  private valid = 0;

  constructor(readonly first: GazePoint) {
    this.add(first);
  }

  /** The mean position, as measured. NaN where every point is lost. */
  get x(): number {
    return this.sumX / this.valid;
  }

  get y(): number {
    return this.sumY / this.valid;
  }

  add(point: GazePoint): void {
    this.lastMs = point.timeMs;
    if (isLost(point)) return;
    if (point !== this.first) this.noise.addStep(point);
    this.sumX += point.x;
    this.sumY += point.y;
    this.valid++;
  }

  absorb(later: Run): void {
    this.lastMs = later.lastMs;
    this.noise.add(later.noise);
    this.sumX += later.sumX;
    this.sumY += later.sumY;
    this.valid += later.valid;
  }
}

/** Gathers the points that a detector has found to be in a fixation. A change of stimulus starts another run. */
export class RunBuilder {
  private run?: Run;

  constructor(private readonly next: Sink<Run>) {}

  extend(point: GazePoint): void {
    if (this.run?.first.showing === point.showing) return this.run.add(point);
    this.close();
    this.run = new Run(point);
  }

  close(): void {
    if (this.run) this.next.push(this.run);
    this.run = undefined;
  }

  end(): void {
    this.close();
    this.next.end();
  }
}
