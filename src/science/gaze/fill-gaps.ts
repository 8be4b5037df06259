import { type GazePoint, isLost, movedTo, type Sink, TIME_TOLERANCE_MS } from './gaze-point.js';

/**
 * Puts the lost samples of a short gap on the straight line between its ends, as Tobii's filter does (Olsen, 2012).
 * A gap lasts from its first lost sample to the next valid one.
 */
export function fillGaps(maxGapMs: number, next: Sink<GazePoint>): Sink<GazePoint> {
  /** The last valid point, for as long as the gap after it may yet be filled. */
  let from: GazePoint | undefined;
  const gap: GazePoint[] = [];

  function giveUp(): void {
    for (const lost of gap.splice(0)) next.push(lost);
    from = undefined;
  }

  function fill(start: GazePoint, end: GazePoint): void {
    for (const lost of gap.splice(0)) {
      const share = (lost.timeMs - start.timeMs) / (end.timeMs - start.timeMs || 1);
      next.push(movedTo(lost, start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)));
    }
  }

  return {
    push(point) {
      if (gap.length > 0 && point.timeMs - gap[0].timeMs > maxGapMs + TIME_TOLERANCE_MS) giveUp();
      if (from && isLost(point)) return void gap.push(point);
      if (from && gap.length > 0) fill(from, point);
      from = isLost(point) ? undefined : point;
      next.push(point);
    },
    end() {
      giveUp();
      next.end();
    },
  };
}
