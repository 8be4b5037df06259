import type { Findings } from '../findings.js';
import type { Clock } from './clocks.js';
import type { Names } from './message-pattern.js';
import type { Patterns } from './outline-tape.js';
import { INSTANT_MS, type Span, Timeline } from './timeline.js';

export interface MessageTrial extends Names {
  line: number;
}

/** A trial runs from its start, or else from the end before, to its end, or else to the next start. */
export function findMessageTrials(clock: Clock, patterns: Patterns, findings: Findings): Span<MessageTrial>[] {
  const spans: Span<MessageTrial>[] = [];
  let open: Span<MessageTrial> | undefined;
  const warnIfOpen = (): void => {
    if (open && patterns.trialEnd) findings.warn('A trial has no end, so it runs on to the next.', open.value.line);
  };
  for (const { kind, timeMs, line, task, stimulus } of clock.cues) {
    if (kind === 'trialStart') {
      warnIfOpen();
      spans.push((open = { fromMs: timeMs, toMs: Infinity, value: { line, task, stimulus } }));
    } else if (kind === 'trialEnd') {
      if (!patterns.trialStart)
        spans.push((open = { fromMs: spans.at(-1)?.toMs ?? -Infinity, toMs: 0, value: { line } }));
      if (!open) {
        findings.warn('A trial ends without having started.', line);
        continue;
      }
      open.toMs = timeMs + INSTANT_MS;
      open.value.task ??= task;
      open.value.stimulus ??= stimulus;
      open = undefined;
    }
  }
  warnIfOpen();
  return new Timeline(spans).spans.filter(({ fromMs, toMs }) => clock.data.reaches(fromMs, toMs));
}
