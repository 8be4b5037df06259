import type { Job } from '../platform/jobs/job.dto.js';

const LOG_INTERVAL_MS = 2000;

/** Progress on standard output: one line that is rewritten in a terminal, and a line now and then in a log. */
export class Progress {
  private loggedAtMs = 0;

  working(subject: string, { stage, progress, remainingS }: Job): void {
    const line = `${subject}: ${stage}${progress > 0 ? `, ${Math.floor(progress * 100)}%` : ''}${timeLeft(remainingS)}`;
    if (process.stdout.isTTY) {
      process.stdout.write(`\x1b[2K${line.slice(0, (process.stdout.columns || 80) - 1)}\r`);
    } else if (Date.now() - this.loggedAtMs > LOG_INTERVAL_MS) {
      this.say(line);
    }
  }

  say(line: string): void {
    console.log(process.stdout.isTTY ? `\x1b[2K${line}` : line);
    this.loggedAtMs = Date.now();
  }
}

function timeLeft(seconds: number | null): string {
  if (seconds === null) return '';
  if (seconds < 120) return `, about ${seconds} s left`;
  return seconds < 7200
    ? `, about ${Math.round(seconds / 60)} min left`
    : `, about ${Math.round(seconds / 3600)} h left`;
}
