import type { Findings } from '../findings.js';
import { CLOCK_STEPS_BACK } from '../stream-warnings.js';
import type { Tape } from '../trackers/tracker-format.js';

export type LoggedEvent = Parameters<Tape['event']>[0];

/** Not `data:` or `javascript:`, which hold a page's text. */
const ADDRESS = /^(?:(?:https?|ftp|file|chrome):\/\/|about:)/i;
/** As seconds these are the years 2001 to 2286, and as milliseconds early 1970. */
const EPOCH_SECONDS = { from: 1e9, to: 1e10 };
const IN_SECONDS = 'A time looks like seconds since 1970, and was read as milliseconds. Multiply the times by 1,000.';

export function toAddress(value: unknown): string | null {
  return typeof value === 'string' && ADDRESS.test(value) ? value : null;
}

/** Writes a log's events to a tape, and gives the warnings that all logs share. */
export class LogWriter {
  private line = 0;
  private lastMs = -Infinity;

  constructor(
    private readonly tape: Tape,
    private readonly findings: Findings,
  ) {}

  /** Begins one of the log's entries, which may give any number of events. */
  enter(line: number, timeMs: number): void {
    this.tape.line = this.line = line;
    if (timeMs < this.lastMs) this.warn(CLOCK_STEPS_BACK);
    if (timeMs >= EPOCH_SECONDS.from && timeMs < EPOCH_SECONDS.to) this.warn(IN_SECONDS);
    this.lastMs = timeMs;
  }

  write(event: LoggedEvent): void {
    this.tape.event(event);
  }

  leaveOut(): void {
    this.warn('An event of a kind that Sightline does not keep was left out.');
  }

  warn(message: string): void {
    this.findings.warn(message, this.line);
  }
}
