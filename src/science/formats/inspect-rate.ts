import { SampleClock } from '../gaze/sample-clock.js';
import { RelayTape } from './trackers/relay-tape.js';
import type { Tape, TrackerFormat } from './trackers/tracker-format.js';

const MAX_TIMED_SAMPLES = 100_000;

/** Measures the rate of a file's first samples as it is read, in the way that a recording's quality does. */
export function withRateMeter(format: TrackerFormat): { format: TrackerFormat; rateHz: () => number | null } {
  const timesMs: number[] = [];
  return {
    format: { ...format, read: (file, tape, ...rest) => format.read(file, new TimingTape(tape, timesMs), ...rest) },
    rateHz() {
      const clock = new SampleClock();
      clock.add(Float64Array.from(timesMs));
      const rateHz = clock.rateHz();
      return rateHz && Math.round(10 * rateHz) / 10;
    },
  };
}

class TimingTape extends RelayTape {
  constructor(
    next: Tape,
    private readonly timesMs: number[],
  ) {
    super(next);
  }

  override sample(timeMs: number, inFixation?: number): void {
    if (this.timesMs.length < MAX_TIMED_SAMPLES) this.timesMs.push(timeMs);
    super.sample(timeMs, inFixation);
  }
}
