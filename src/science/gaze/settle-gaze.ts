import type { BrowserEvent, EyeFixation, Fixation, Setup } from '../streams.js';
import type { SampleSource } from './merge-eyes.js';
import type { Quality } from './quality.js';
import type { GazeSettings } from './settings.js';

export const GAZE_VERSION = 1;

export interface GazeInput {
  samples: readonly SampleSource[];
  fixations: readonly EyeFixation[];
  settings: GazeSettings;
  setup: Setup;
  scrolls: readonly BrowserEvent[];
  followsScroll: { samples: boolean; fixations: boolean };
}

export type FixationSource = 'file' | 'flag' | 'ivt' | 'idt' | 'none';

export interface SettledGaze {
  fixations: Fixation[];
  source: FixationSource;
  settings: GazeSettings | null;
  problem: string | null;
  onsetsMs: Record<string, number>;
  quality: Quality;
}

export function settleGaze(input: GazeInput): Promise<SettledGaze> {
  return Promise.reject(new Error(`Cannot settle ${input.samples.length} sources yet.`));
}
