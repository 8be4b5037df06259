import { groupBy } from '../collections.js';
import type { RecordingInputs } from '../feature-set.js';
import { sum } from '../stats/descriptive.js';
import { isTimed } from './aoi.js';
import { hitsOf } from './hits.js';

export interface Look {
  stimulus: string;
  aoi: string;
  dwellMs: number;
  fixationCount: number;
  /** Runs of hits. Any fixation elsewhere ends one, even in no AOI. */
  visits: number;
  /** From the stimulus's onset. */
  timeToFirstMs: number | null;
}

/**
 * The `look` set: a row for each AOI of each stimulus that has fixations. An AOI with a time span has no row where
 * the fixations have no times, since 0 would say that it was not looked at.
 */
export function looksOf(inputs: RecordingInputs): Look[] {
  const hits = hitsOf(inputs).map((hit, index, all) => ({
    ...hit,
    enters: hit.aoi !== all[index - 1]?.aoi || hit.fixation.stimulus !== all[index - 1].fixation.stimulus,
  }));
  return [...groupBy(hits, (hit) => hit.fixation.stimulus)].flatMap(([stimulus, onStimulus]) => {
    const hasTimes = onStimulus.some((hit) => hit.sinceOnsetMs !== null);
    const hitsByAoi = groupBy(onStimulus, (hit) => hit.aoi);
    return (inputs.aoisByStimulus.get(stimulus) ?? [])
      .filter((aoi) => hasTimes || !isTimed(aoi))
      .map((aoi) => {
        const own = hitsByAoi.get(aoi) ?? [];
        return {
          stimulus,
          aoi: aoi.name,
          dwellMs: sum(own.map((hit) => hit.fixation.durationMs)),
          fixationCount: own.length,
          visits: own.filter((hit) => hit.enters).length,
          timeToFirstMs: own.at(0)?.sinceOnsetMs ?? null,
        };
      });
  });
}
