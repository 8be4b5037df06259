import type { BrowserEvent, EyeFixation, Fixation, Samples, Setup } from '../streams.js';
import { chooseMethod, type FixationSource, type Method } from './choose-method.js';
import { ofOneEye } from './file-fixations.js';
import { inTimeOrder } from './fixation-order.js';
import type { Sink } from './gaze-point.js';
import { mergeEyes, type SampleSource } from './merge-eyes.js';
import { CoverageMeter, type Quality } from './quality.js';
import { readPoints } from './read-points.js';
import { inDegrees } from './ruler.js';
import { type Outline, SampleSurvey } from './sample-survey.js';
import { scrollFinder } from './scrolling.js';
import type { GazeSettings } from './settings.js';

export type { FixationSource };

/** Raise it with any change to a result, so that stored fixations and quality are settled again. */
export const GAZE_VERSION = 1;

export interface GazeInput {
  /** Usually one, but two where each eye came in its own file. */
  samples: readonly SampleSource[];
  /** The files' own, of every eye. */
  fixations: readonly EyeFixation[];
  settings: GazeSettings;
  setup: Setup;
  /** The recording's `scroll` and `pageview` events, in time order. */
  scrolls: readonly BrowserEvent[];
  followsScroll: { samples: boolean; fixations: boolean };
  /** Whether the samples were given on the page and not the screen, so that none can be called off screen. */
  samplesOnPage?: boolean;
}

export interface SettledGaze {
  /** In time order, each on its stimulus, by how far that was scrolled when the fixation began. */
  fixations: Fixation[];
  source: FixationSource;
  /** Those in force, or null where nothing was detected. */
  settings: GazeSettings | null;
  /** Why the settings could not be followed, and what to do about it. */
  problem: string | null;
  /** When each stimulus first came on, by the samples. */
  onsetsMs: Record<string, number>;
  quality: Quality;
}

interface Pass {
  outline: Outline | null;
  method: Method;
  meter: CoverageMeter;
  blocks: Sink<Samples>;
}

/** A recording's fixations and their quality. Memory does not grow with the samples, which are read once or twice. */
export async function settleGaze(input: GazeInput): Promise<SettledGaze> {
  const { survey, pass } = await readSamples(input);
  const { source, settings, problem, fixations, noise } = pass.method;
  const follows = source === 'file' ? input.followsScroll.fixations : input.followsScroll.samples;
  return {
    fixations: inTimeOrder(follows ? scrolled(fixations, input.scrolls) : fixations),
    source,
    settings,
    problem,
    onsetsMs: Object.fromEntries(survey.onsetsMs),
    quality: {
      sampleCount: survey.count,
      fixationCount: fixations.length,
      rateHz: survey.clock.rateHz(),
      ...pass.meter.coverage(),
      ...noise.rms(),
      calibrationErrorDeg: input.setup.calibrationErrorDeg ?? null,
    },
  };
}

/** Takes the first block's outline for that of the whole, and reads again only where that turns out wrong. */
async function readSamples(input: GazeInput): Promise<{ survey: SampleSurvey; pass: Pass }> {
  const survey = new SampleSurvey();
  let pass: Pass | undefined;
  for await (const block of mergeEyes(input.samples)) {
    if (block.timeMs.length === 0) continue;
    survey.add(block);
    pass ??= startPass(input, survey.outline());
    pass.blocks.push(block);
  }
  if (!pass) return { survey, pass: startPass(input, null) };

  const outline = survey.outline();
  if (outline.intervalMs !== pass.outline?.intervalMs || outline.hasFlags !== pass.outline.hasFlags) {
    pass = startPass(input, outline);
    for await (const block of mergeEyes(input.samples)) pass.blocks.push(block);
  }
  pass.blocks.end();
  return { survey, pass };
}

function startPass({ fixations, settings, setup, samplesOnPage }: GazeInput, outline: Outline | null): Pass {
  const intervalMs = outline?.intervalMs ?? 0;
  const method = chooseMethod(ofOneEye(fixations, settings.eye), settings, setup, outline);
  const meter = new CoverageMeter(intervalMs, samplesOnPage ? {} : setup);
  return { outline, method, meter, blocks: readPoints(intervalMs, inDegrees(setup), [meter, ...method.sinks]) };
}

function scrolled(fixations: Fixation[], scrolls: readonly BrowserEvent[]): Fixation[] {
  const scrollAt = scrollFinder(scrolls);
  return fixations.map((fixation) => {
    const { x, y } = scrollAt(fixation.startMs ?? -Infinity);
    return { ...fixation, x: fixation.x + x, y: fixation.y + y };
  });
}
