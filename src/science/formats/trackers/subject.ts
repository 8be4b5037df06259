import type { Findings } from '../findings.js';
import { RelayTape } from './relay-tape.js';
import type { Tape, TrialOptions } from './tracker-format.js';

const SUBJECT_LINE = /^[#* \t]*(?:subject|participant)(?:[ _]?(?:name|id))?[ \t]*[:=](.{1,200})/im;
const LETTER_OR_DIGIT = '[\\p{L}\\p{M}\\p{N}]';
const ADDRESS = /^https?:\/\//i;
/** What SMI's software puts after the subject to name a recording's own files. */
const OWN_FILE = '(?=-(?:scrrec|recording|eye_data)\\b)';
/** With less than either, as in `1` or `P01`, a subject is as likely to be a page or a trial. */
const MIN_LETTERS = 3;
const MIN_CHARACTERS = 6;
const LEFT_OUT = '…';

/** Takes the subject that a preamble names out of a text. Undefined where it names none. */
export function subjectRemover(preamble: string): ((text: string) => string) | undefined {
  const subject = SUBJECT_LINE.exec(preamble)?.[1] ?? '';
  const words = subject.normalize('NFC').match(new RegExp(`${LETTER_OR_DIGIT}+`, 'gu'));
  if (!words) return undefined;
  const isDistinct = words.join('').length >= MIN_CHARACTERS || subject.replace(/\P{L}/gu, '').length >= MIN_LETTERS;
  const name = words.join("[ _.,'’-]{0,2}");
  const whole = `(?<!${LETTER_OR_DIGIT})${name}${isDistinct ? `(?!${LETTER_OR_DIGIT})` : OWN_FILE}`;
  const pattern = new RegExp(`([_-]?)${whole}([_-]?)`, 'giu');
  // One joining mark goes with it. Where it stood alone, something must keep its place.
  const fill = (_: string, before: string, after: string): string => (before || after ? before && after : LEFT_OUT);
  return (text) => {
    const composed = text.normalize('NFC');
    const rest = ADDRESS.test(text) ? composed : composed.replace(pattern, fill);
    return rest === composed ? text : rest;
  };
}

/** A tape that keeps the preamble's subject out of trials, stimuli and messages. Participants' codes stay whole. */
export function withoutSubject(tape: Tape, preamble: string, findings: Findings): Tape {
  const remove = subjectRemover(preamble);
  return remove ? new SubjectlessTape(tape, remove, findings) : tape;
}

class SubjectlessTape extends RelayTape {
  constructor(
    next: Tape,
    private readonly remove: (text: string) => string,
    private readonly findings: Findings,
  ) {
    super(next);
  }

  override trial(name: string | null, options?: TrialOptions): void {
    super.trial(name && this.clean(name), options);
  }

  override stimulus(name: string | null): void {
    super.stimulus(name && this.clean(name));
  }

  override image(...[timeMs, name, origin]: Parameters<RelayTape['image']>): void {
    super.image(timeMs, this.clean(name), origin);
  }

  override message(timeMs: number, text: string): void {
    super.message(timeMs, this.clean(text));
  }

  private clean(text: string): string {
    const rest = this.remove(text);
    if (rest !== text) this.findings.warn("The preamble's subject was taken out of a name or a message.", this.line);
    return rest;
  }
}
