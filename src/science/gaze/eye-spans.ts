import { type Eye, EYES, type Samples } from '../streams.js';
import { type Sink, TIME_TOLERANCE_MS } from './gaze-point.js';
import { pauseLimitMs } from './sample-clock.js';

/** Samples with no pause among them, from the first to the last. */
export interface EyeSpan {
  startMs: number;
  endMs: number;
  /** Those that are valid in any of its samples. */
  eyes: Set<Eye>;
  /** Whether any one sample has two valid eyes. */
  isBinocular: boolean;
}

/** Adds to `spans` which eyes were recorded from each pause, or step back, to the next. */
export function findEyeSpans(intervalMs: number, spans: EyeSpan[]): Sink<Samples> {
  const pauseMs = pauseLimitMs(intervalMs) + TIME_TOLERANCE_MS;
  return {
    push({ timeMs, eyes }) {
      const present = EYES.flatMap((eye) => (eyes[eye] ? { eye, ...eyes[eye] } : []));
      let span = spans.at(-1);
      for (let i = 0; i < timeMs.length; i++) {
        if (!span || timeMs[i] < span.endMs || timeMs[i] - span.endMs > pauseMs) {
          spans.push((span = { startMs: timeMs[i], endMs: timeMs[i], eyes: new Set(), isBinocular: false }));
        }
        span.endMs = timeMs[i];
        let valid = 0;
        for (const { eye, x, y } of present) {
          if (!Number.isFinite(x[i] + y[i])) continue;
          span.eyes.add(eye);
          if (++valid > 1) span.isBinocular = true;
        }
      }
    },
    end() {},
  };
}
