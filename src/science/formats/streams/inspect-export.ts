import { type Eye, EYES, type Setup } from '../../streams.js';
import type { Findings } from '../findings.js';
import { withRateMeter } from '../inspect-rate.js';
import { MAX_CODE_CHARACTERS, MAX_STIMULUS_CHARACTERS } from '../limits.js';
import type { Export } from '../trackers/recognise.js';
import { findClocks, hasData } from './clocks.js';
import { Extent } from './extent.js';
import { OutlineTape } from './outline-tape.js';
import { toStoredName } from './private-text.js';

const MAX_LISTED = 100;

/** What helps in writing an export's mapping. */
export interface Contents {
  /** How many the data names. Their codes may be names, so they are not listed. */
  participants: number;
  trialCount: number;
  /** The first hundred names of each. */
  trials: string[];
  stimulusCount: number;
  stimuli: string[];
  eyes: Eye[];
  /** Of the first samples, pauses left out. */
  rateHz: number | null;
  firstMs: number | null;
  lastMs: number | null;
  setup: Setup;
}

export async function inspectExport(
  found: Export,
  findings: Findings,
): Promise<OutlineTape['counts'] & { contents: Contents }> {
  const { format, rateHz } = withRateMeter(found.format);
  const { counts, parts, hasEye, lastSetup } = await new OutlineTape(findings).record({ ...found, format }, true);
  const filled = parts.filter((part) => part.hasData);
  const trials = findClocks(parts).flatMap(({ showings }) => showings.filter(hasData).map(({ trial }) => trial.name));
  const spellings = [
    ...filled.flatMap(({ stretch }) => stretch.stimulus ?? []),
    ...parts.flatMap(({ cues }) => cues.flatMap(({ stimulus }) => stimulus ?? [])),
  ];
  const stimuli = storedNames(spellings, MAX_STIMULUS_CHARACTERS);
  const data = Extent.of(filled.map((part) => part.data));
  return {
    ...counts,
    contents: {
      participants: new Set(filled.flatMap(({ stretch }) => stretch.session.participant ?? [])).size,
      trialCount: trials.length,
      trials: storedNames(trials, MAX_CODE_CHARACTERS).slice(0, MAX_LISTED),
      stimulusCount: stimuli.length,
      stimuli: stimuli.slice(0, MAX_LISTED),
      eyes: EYES.filter((eye) => hasEye[eye]),
      rateHz: rateHz(),
      firstMs: data.isEmpty ? null : data.firstMs,
      lastMs: data.isEmpty ? null : data.lastMs,
      setup: lastSetup,
    },
  };
}

function storedNames(spellings: string[], maxCharacters: number): string[] {
  return [...new Set([...new Set(spellings)].map((spelling) => toStoredName(spelling, maxCharacters)))];
}
