import type { GazePoint } from './gaze-point.js';
import { Queue } from './queue.js';

/** The lowest and highest position along one axis in a sliding window, in constant time a point (Lemire, 2006). */
export class SlidingRange {
  /** The points that are, or may yet become, the lowest and the highest. */
  private readonly lows = new Queue<GazePoint>();
  private readonly highs = new Queue<GazePoint>();

  constructor(private readonly positionOf: (point: GazePoint) => number) {}

  get low(): number {
    return this.positionOf(this.lows.at(0));
  }

  get high(): number {
    return this.positionOf(this.highs.at(0));
  }

  enter(point: GazePoint): void {
    const { lows, highs, positionOf } = this;
    const position = positionOf(point);
    while (lows.length > 0 && positionOf(lows.last) >= position) lows.pop();
    while (highs.length > 0 && positionOf(highs.last) <= position) highs.pop();
    lows.push(point);
    highs.push(point);
  }

  leave(oldest: GazePoint): void {
    if (this.lows.at(0) === oldest) this.lows.shift();
    if (this.highs.at(0) === oldest) this.highs.shift();
  }
}
