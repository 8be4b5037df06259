import type { Setup } from '../streams.js';
import { detectByDispersion } from './detect-by-dispersion.js';
import { detectByVelocity } from './detect-by-velocity.js';
import { fillGaps } from './fill-gaps.js';
import type { GazePoint, Sink } from './gaze-point.js';
import { medianFilter } from './median-filter.js';
import { mergeRuns } from './merge-runs.js';
import { requireBothEyes } from './require-both-eyes.js';
import { GEOMETRY, inDegrees, inPixels, type Limit } from './ruler.js';
import type { Run } from './run.js';
import type { DetectionSettings } from './settings.js';

/** At 20,000 Hz, ten times the rate of the fastest common tracker. */
const MIN_INTERVAL_MS = 0.05;
/** In samples, so that a clock that runs a little slow still fits two samples of 2 ms in 4 ms. */
const REACH_TOLERANCE = 0.1;

const LIST = new Intl.ListFormat('en-GB');

/** Why fixations cannot be detected, and what to do about it, or null. */
export function obstacleTo(settings: DetectionSettings, setup: Setup, intervalMs: number): string | null {
  if (intervalMs < MIN_INTERVAL_MS) {
    return (
      `No fixations were detected, since the samples' times advance by less than ${MIN_INTERVAL_MS} ms a sample. ` +
      'Check that the time column is in milliseconds.'
    );
  }
  const unknown = GEOMETRY.filter((name) => !setup[name]);
  const twins: (keyof DetectionSettings)[] = [settings.fixations === 'ivt' ? 'velocityPxPerS' : 'dispersionPx'];
  if (settings.mergeGapMs > 0) twins.push('mergePx');
  const unset = twins.filter((name) => settings[name] == null);
  if (unknown.length === 0 || unset.length === 0) return null;
  return (
    "No fixations were detected, since thresholds in degrees need the screen's size and distance. " +
    `Give the screen's ${LIST.format(unknown)}, or set ${LIST.format(unset)} to work in pixels.`
  );
}

/** Fills gaps, filters, detects, and then merges, as far as the settings ask. There must be no obstacle to it. */
export function detector(
  settings: DetectionSettings,
  setup: Setup,
  intervalMs: number,
  kept: Sink<Run>,
): Sink<GazePoint> {
  const { fillGapsMs, mergeGapMs, medianMs, minDurationMs, settleMs, windowMs } = settings;
  const limit = (deg: number, px?: number): Limit =>
    px == null ? { ruler: inDegrees(setup)!, value: deg } : { ruler: inPixels, value: px };
  const velocity = limit(settings.velocityDegPerS, settings.velocityPxPerS);
  const dispersion = limit(settings.dispersionDeg, settings.dispersionPx);
  const distance = limit(settings.mergeDeg, settings.mergePx);

  // Each stage is given the one after it, so they are built from last to first.
  const runs = mergeGapMs > 0 ? mergeRuns({ maxGapMs: mergeGapMs, distance, intervalMs }, kept) : kept;
  const points =
    settings.fixations === 'ivt'
      ? detectByVelocity({ velocity, windowMs, settleMs }, runs)
      : detectByDispersion({ dispersion, minDurationMs, intervalMs }, runs);
  const reach = Math.floor(medianMs / 2 / intervalMs + REACH_TOLERANCE);
  const filtered = reach > 0 ? medianFilter(reach, points) : points;
  const filled = fillGapsMs > 0 ? fillGaps(fillGapsMs, filtered) : filtered;
  return settings.bothEyes ? requireBothEyes(filled) : filled;
}
