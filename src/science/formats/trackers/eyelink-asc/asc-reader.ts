import type { Eye } from '../../../streams.js';
import { errorAt, type Findings } from '../../findings.js';
import type { Tape } from '../tracker-format.js';
import { AscMessages } from './asc-messages.js';
import { endOfLine, scanNumbers, toNumber } from './number-scanner.js';

const [TAB, ZERO, NINE] = Buffer.from('\t09');
const EYE_OF_LETTER: Partial<Record<string, Eye>> = { L: 'left', R: 'right' };
const EVENT_NAMES: Partial<Record<string, string>> = { FIX: 'fixation', SACC: 'saccade', BLINK: 'blink' };
/** Some converters write 1e8 for a missing position. */
const MAX_POSITION = 1e7;
const FIELDS_OF_FIXATION = 8;
const DAMAGED_LINE = 'A line is damaged, and was left out.';

/**
 * Reads the lines of an ASC file onto a tape. A sample is its time, then x, y and pupil for each eye. Velocity,
 * resolution, input, flags and the remote target all come after those, and are passed over.
 */
export class AscReader {
  private readonly messages: AscMessages;
  private readonly values = new Float64Array(7);
  private readonly openEvents = new Set<string>();
  /** Empty until a line says which were tracked. */
  private eyes: Eye[] = [];
  private repeatsStamps = true;
  private lastStampMs = NaN;
  private blockCount = 0;
  /** The line of the START that has had no END yet. */
  private blockLine?: number;
  private lastSample?: Buffer;
  private lastSampleAt = 0;

  constructor(
    private readonly tape: Tape,
    private readonly findings: Findings,
    private readonly onlyCounting: boolean,
  ) {
    this.messages = new AscMessages(tape, findings);
  }

  /** The bytes before `end` are whole lines. */
  readLines(bytes: Buffer, end: number): void {
    for (let at = 0; at < end; at++) {
      this.tape.line++;
      const start = at;
      if (bytes[at] >= ZERO && bytes[at] <= NINE) {
        at = endOfLine(bytes, this.readSample(bytes, start));
      } else {
        at = endOfLine(bytes, start);
        this.readText(bytes.toString('utf8', start, at).trimEnd());
      }
    }
  }

  /** Takes what follows the last line feed. */
  finish(rest: string): void {
    if (rest.trim() !== '') {
      const isWhole = this.looksWhole(rest);
      const message = isWhole
        ? 'The last line has no line end, so it may be cut off.'
        : 'The last line is cut off, and was left out.';
      this.findings.warn(message, this.tape.line + 1);
      const bytes = Buffer.from(`${rest}\n`);
      if (isWhole) this.readLines(bytes, bytes.length);
    }
    this.warnIfUnended();
  }

  private looksWhole(line: string): boolean {
    const words = line.trim().split(/\s+/);
    if (words[0] === 'EFIX') return words.length >= FIELDS_OF_FIXATION;
    if (!/^\d/.test(line)) return words[0] === 'END' || (this.blockLine === undefined && words.length > 2);
    const { lastSample, lastSampleAt } = this;
    const before = lastSample?.toString('latin1', lastSampleAt, endOfLine(lastSample, lastSampleAt));
    return before !== undefined && words.length >= before.trim().split(/\s+/).length;
  }

  /** Returns a place within the line, from which to look for its end. */
  private readSample(bytes: Buffer, start: number): number {
    const { tape, values } = this;
    if (this.blockLine === undefined && !this.isSampleOutsideBlock(bytes, start)) return start;
    const { eyes } = this;
    const end = scanNumbers(bytes, start, values, 1 + 3 * eyes.length);
    if (end === -1) {
      this.findings.warn(DAMAGED_LINE, tape.line);
      return start;
    }
    const stampMs = values[0];
    // At 2,000 Hz two samples share each whole millisecond.
    tape.sample(stampMs === this.lastStampMs && this.repeatsStamps ? stampMs + 0.5 : stampMs);
    this.lastStampMs = stampMs;
    for (let index = 0; index < eyes.length; index++) {
      const pupil = values[3 * index + 3];
      tape.gaze(eyes[index], this.toX(values[3 * index + 1]), this.toY(values[3 * index + 2]), pupil > 0 ? pupil : NaN);
    }
    this.lastSample = bytes;
    this.lastSampleAt = start;
    return end;
  }

  /** A message may run on to a line that begins with a number. A file of only samples has no START to name its eyes. */
  private isSampleOutsideBlock(bytes: Buffer, start: number): boolean {
    const afterTime = scanNumbers(bytes, start, this.values, 1);
    if (afterTime === -1 || bytes[afterTime] !== TAB) return false;
    if (this.eyes.length > 0) return true;
    const line = bytes.toString('latin1', start, endOfLine(bytes, start));
    const flags = /\s([.ICR]{3,5})(?:\s|$)/.exec(line)?.[1];
    const hasTwoEyes = flags ? flags.length === 5 : line.trim().split(/\s+/).length >= 7;
    this.eyes = hasTwoEyes ? ['left', 'right'] : ['cyclopean'];
    return true;
  }

  private readText(line: string): void {
    if (line.startsWith('MSG')) return this.messages.read(line);
    if (line.startsWith('**')) return this.messages.readPreamble(line);
    const words = line.split(/\s+/, 20);
    const [keyword] = words;
    if (keyword === 'START') this.startBlock(words);
    else if (keyword === 'END') this.endBlock();
    else if (keyword === 'SAMPLES' || keyword === 'EVENTS') this.readLayout(words);
    else if (/^[SE](?:FIX|SACC|BLINK)$/.test(keyword)) this.readEvent(words);
  }

  private startBlock(words: string[]): void {
    this.warnIfUnended();
    this.blockLine = this.tape.line;
    this.blockCount++;
    this.eyes = eyesIn(words) ?? ['cyclopean'];
    this.lastStampMs = NaN;
    if (!this.messages.hasTrials) this.tape.trial(String(this.blockCount), { isFallback: true });
  }

  private endBlock(): void {
    if (this.blockLine === undefined)
      this.findings.warn('A block of data ends without having started.', this.tape.line);
    this.blockLine = undefined;
  }

  private warnIfUnended(): void {
    if (this.blockLine !== undefined)
      this.findings.warn('A block of data has no END, so it may be cut short.', this.blockLine);
  }

  private readLayout(words: string[]): void {
    const [keyword, type] = words;
    if (type === 'HREF' || type === 'PUPIL') {
      const message =
        `The ${keyword.toLowerCase()} are ${type} data, and not positions on the screen. ` +
        "Convert the EDF file again, with gaze as the type of both samples and events (edf2asc's -sg and -eg).";
      if (!this.onlyCounting) throw errorAt('unreadable-file', { line: this.tape.line, message });
      this.findings.warn(message, this.tape.line);
    }
    if (keyword !== 'SAMPLES') return;
    this.eyes = eyesIn(words) ?? this.eyes;
    this.repeatsStamps = !(toNumber(words[words.indexOf('RATE') + 1]) <= 1000);
  }

  private readEvent(words: string[]): void {
    const { tape, findings } = this;
    const [keyword, letter] = words;
    const eye = Object.hasOwn(EYE_OF_LETTER, letter) ? EYE_OF_LETTER[letter] : undefined;
    if (!eye) return findings.warn(DAMAGED_LINE, tape.line);
    const kind = keyword.slice(1);
    if (keyword.startsWith('S')) return void this.openEvents.add(kind + letter);
    if (!this.openEvents.delete(kind + letter))
      findings.warn(`A ${EVENT_NAMES[kind]} ends without having started.`, tape.line);
    if (kind !== 'FIX') return;
    const [startMs, endMs, durationMs, x, y] = words.slice(2, 7).map(toNumber);
    if (words.length < 7 || !Number.isFinite(startMs + endMs)) return findings.warn(DAMAGED_LINE, tape.line);
    tape.fixation(eye, { startMs, endMs, durationMs, x: this.toX(x), y: this.toY(y) });
  }

  private toX(x: number): number {
    return Math.abs(x) < MAX_POSITION ? x - this.messages.left : NaN;
  }

  private toY(y: number): number {
    const { top, pointsUp } = this.messages;
    return Math.abs(y) < MAX_POSITION ? (pointsUp ? top - y : y - top) : NaN;
  }
}

function eyesIn(words: string[]): Eye[] | undefined {
  const eyes = (['left', 'right'] as const).filter((eye) => words.includes(eye.toUpperCase()));
  return eyes.length > 0 ? eyes : undefined;
}
