import type { Fixation } from '../streams.js';
import { type Sink, TIME_TOLERANCE_MS } from './gaze-point.js';
import { Noise } from './noise.js';
import type { Run } from './run.js';

/**
 * Keeps the runs that are on a stimulus and last long enough. A fixation ends one median interval after its last
 * sample, and is placed by where its stimulus lay when it began.
 */
export class FixationCollector implements Sink<Run> {
  readonly fixations: Fixation[] = [];
  readonly noise = new Noise();

  constructor(
    private readonly intervalMs: number,
    private readonly minDurationMs: number,
  ) {}

  push({ first, lastMs, x, y, noise }: Run): void {
    const { stimulus, originX, originY } = first.view;
    const [startMs, endMs] = [first.timeMs, lastMs + this.intervalMs];
    const durationMs = endMs - startMs;
    const isLongEnough = durationMs > 0 && durationMs >= this.minDurationMs - TIME_TOLERANCE_MS;
    if (stimulus === null || Number.isNaN(x) || !isLongEnough) return;
    this.fixations.push({ x: x - originX, y: y - originY, startMs, endMs, durationMs, stimulus });
    this.noise.add(noise);
  }

  end(): void {}
}
