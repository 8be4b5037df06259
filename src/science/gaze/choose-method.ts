import type { Fixation, Setup } from '../streams.js';
import { detectByFlag } from './detect-by-flag.js';
import { detector, obstacleTo } from './detector.js';
import { noiseWithin } from './file-fixations.js';
import { FixationCollector } from './fixation-collector.js';
import type { GazePoint, Sink } from './gaze-point.js';
import { Noise } from './noise.js';
import type { Outline } from './sample-survey.js';
import { forDetection, type GazeSettings } from './settings.js';

export type FixationSource = 'file' | 'flag' | 'ivt' | 'idt' | 'none';

/** One way to come by a recording's fixations. They and their noise are complete once `sinks` have had every point. */
export interface Method {
  source: FixationSource;
  settings: GazeSettings | null;
  problem: string | null;
  sinks: Sink<GazePoint>[];
  fixations: Fixation[];
  noise: Noise;
}

/** The file's own fixations, else its samples' flags, else detection, unless the settings ask for detection. */
export function chooseMethod(own: Fixation[], asked: GazeSettings, setup: Setup, samples: Outline | null): Method {
  const prefersFile = asked.fixations === 'file';
  const blank = { settings: null, problem: null, sinks: [], fixations: [], noise: new Noise() };
  if (own.length > 0 && (prefersFile || !samples)) {
    const problem = prefersFile
      ? null
      : "Detection was asked for, but the recording has no samples, so the file's own fixations are used.";
    return { ...blank, source: 'file', problem, sinks: [noiseWithin(own, blank.noise)], fixations: own };
  }
  if (!samples) return { ...blank, source: 'none' };

  const { intervalMs, hasFlags } = samples;
  if (prefersFile && hasFlags) {
    const kept = new FixationCollector(intervalMs, 0);
    return { ...blank, source: 'flag', sinks: [detectByFlag(kept)], fixations: kept.fixations, noise: kept.noise };
  }

  const settings = forDetection(asked);
  const problem = obstacleTo(settings, setup, intervalMs);
  if (problem) return { ...blank, source: 'none', problem };
  const kept = new FixationCollector(intervalMs, settings.minDurationMs);
  const sinks = [detector(settings, setup, intervalMs, kept)];
  return { source: settings.fixations, settings, problem, sinks, fixations: kept.fixations, noise: kept.noise };
}
