import type { Quality } from './quality.js';

/** Shares run from 0 to 1. A value at its limit passes, and so does one that is not known. */
export interface ExclusionRules {
  minRateHz?: number;
  maxLostShare?: number;
  maxGapMs?: number;
  maxOffScreenShare?: number;
  maxRmsDeg?: number;
  maxCalibrationErrorDeg?: number;
  minFixations?: number;
}

interface Check {
  rule: keyof ExclusionRules;
  measure: keyof Quality;
  subject: string;
  unit: string;
}

const CHECKS: Check[] = [
  { rule: 'minRateHz', measure: 'rateHz', subject: 'The sampling rate', unit: ' Hz' },
  { rule: 'maxLostShare', measure: 'lostShare', subject: 'The share of samples lost', unit: '%' },
  { rule: 'maxGapMs', measure: 'longestGapMs', subject: 'The longest gap', unit: ' ms' },
  { rule: 'maxOffScreenShare', measure: 'offScreenShare', subject: 'The share of gaze off the screen', unit: '%' },
  { rule: 'maxRmsDeg', measure: 'rmsDeg', subject: 'The noise within fixations (RMS)', unit: '°' },
  { rule: 'maxCalibrationErrorDeg', measure: 'calibrationErrorDeg', subject: 'The calibration error', unit: '°' },
  { rule: 'minFixations', measure: 'fixationCount', subject: 'The number of fixations', unit: '' },
];

/** A sentence for each rule that the recording breaks, or null where it breaks none. */
export function reasonToExclude(quality: Quality, rules: ExclusionRules): string | null {
  const reasons = CHECKS.flatMap(({ rule, measure, subject, unit }) => {
    const [value, limit] = [quality[measure], rules[rule]];
    const isMinimum = rule.startsWith('min');
    if (value == null || limit == null || (isMinimum ? value >= limit : value <= limit)) return [];
    const scale = unit === '%' ? 100 : 1;
    const shownLimit = rounded(limit * scale, 12);
    // As many digits as it takes to differ from the limit.
    const shown = [3, 6, 12].map((digits) => rounded(value * scale, digits)).find((near) => near !== shownLimit);
    const side = isMinimum ? 'below the minimum' : 'above the maximum';
    return `${subject} is ${shown ?? value * scale}${unit}, ${side} of ${shownLimit}${unit}.`;
  });
  return reasons.join(' ') || null;
}

function rounded(value: number, digits: number): number {
  return Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
}
