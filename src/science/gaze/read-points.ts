import { EYES, type Samples } from '../streams.js';
import { type GazePoint, type Sink, TIME_TOLERANCE_MS } from './gaze-point.js';
import { inPixels, type Ruler } from './ruler.js';
import { pauseLimitMs } from './sample-clock.js';

/** No tracker gives 1,000 samples in 10 ms. A clock that stalls so would fill the detectors' windows without end. */
const STALL_SAMPLES = 1000;
const STALL_MS = 10;

/**
 * Turns blocks into points, each the mean of its valid eyes. A stretch ends where the clock pauses, steps back or
 * stalls, and never just because a block does.
 */
export function readPoints(intervalMs: number, degrees: Ruler | null, sinks: Sink<GazePoint>[]): Sink<Samples> {
  const pauseMs = pauseLimitMs(intervalMs) + TIME_TOLERANCE_MS;
  let last: GazePoint | undefined;
  let stimulus: string | null = null;
  let showing = 0;
  let stalledSinceMs = -Infinity;
  let stalled = 0;

  function end(): void {
    for (const sink of sinks) sink.end();
    [last, stalledSinceMs] = [undefined, -Infinity];
  }

  function follow(point: GazePoint): void {
    if (last) {
      const stepMs = point.timeMs - last.timeMs;
      if (stepMs < 0 || stepMs > pauseMs || stalled >= STALL_SAMPLES) end();
    }
    if (point.timeMs - stalledSinceMs < STALL_MS) stalled++;
    else [stalledSinceMs, stalled] = [point.timeMs, 0];
    if (last) {
      point.stepPx = inPixels(last.x, last.y, point.x, point.y);
      if (degrees) point.stepDeg = degrees(last.x, last.y, point.x, point.y);
    }
    last = point;
    for (const sink of sinks) sink.push(point);
  }

  function push({ timeMs, eyes, inFixation, views }: Samples): void {
    const present = EYES.flatMap((eye) => eyes[eye] ?? []);
    for (const [index, view] of views.entries()) {
      const toIndex = views[index + 1]?.fromIndex ?? timeMs.length;
      if (view.fromIndex < toIndex && view.stimulus !== stimulus) [stimulus, showing] = [view.stimulus, showing + 1];
      for (let i = view.fromIndex; i < toIndex; i++) {
        let sumX = 0;
        let sumY = 0;
        let valid = 0;
        for (const { x, y } of present) {
          if (!Number.isFinite(x[i] + y[i])) continue;
          sumX += x[i];
          sumY += y[i];
          valid++;
        }
        follow({
          timeMs: timeMs[i],
          x: sumX / valid,
          y: sumY / valid,
          view,
          showing,
          flagged: inFixation?.[i] === 1,
          lacksAnEye: valid < present.length,
          stepPx: NaN,
          stepDeg: NaN,
        });
      }
    }
  }

  return { push, end };
}
