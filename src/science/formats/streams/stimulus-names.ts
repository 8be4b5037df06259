import type { Findings } from '../findings.js';
import { MAX_STIMULUS_CHARACTERS } from '../limits.js';
import { withoutCrc } from '../stimulus-name.js';
import { toStoredName } from './private-text.js';

/** Gives stimuli their stored names, and warns where that hides a difference. */
export class StimulusNames {
  private readonly nameBySpelling = new Map<string, string>();
  private readonly spellingByName = new Map<string, string>();

  constructor(private readonly findings: Findings) {}

  /** Empty where nothing is left of it. */
  of(spelling: string, line: number, isStored?: boolean): string {
    const known = this.nameBySpelling.get(spelling);
    if (known !== undefined) return known;
    const name = toStoredName(spelling, MAX_STIMULUS_CHARACTERS, isStored);
    const bare = withoutCrc(spelling.trim());
    if ((this.spellingByName.get(name) ?? bare) !== bare) {
      this.findings.warn('Two stimuli differ only in their folders or credentials, and were taken for one.', line);
    }
    if (name.includes('\uFFFD')) {
      this.findings.warn(
        "A stimulus's name is not valid text. Name the file's encoding, as in `encoding: windows-1252`.",
        line,
      );
    }
    this.spellingByName.set(name, bare);
    this.nameBySpelling.set(spelling, name);
    return name;
  }
}
