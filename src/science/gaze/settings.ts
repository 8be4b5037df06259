/** Each threshold in degrees has a twin in pixels, which takes its place when it is given. */
export interface GazeSettings {
  /** `file` is a file's own fixations, or else the runs of its samples' flag, or else I-VT. */
  fixations: 'file' | 'ivt' | 'idt';
  /** Whose fixations are used, where a file has both eyes'. */
  eye: 'left' | 'right';
  velocityDegPerS: number;
  velocityPxPerS?: number;
  /** The time between the two samples that give a velocity. */
  windowMs: number;
  dispersionDeg: number;
  dispersionPx?: number;
  /** By default 60 for I-VT, and 100 for I-DT. */
  minDurationMs?: number;
  /** Whether detection takes a sample as lost when only one of two eyes is. By default it uses the other eye. */
  bothEyes?: boolean;
  /** Lost stretches up to this long are filled in a straight line. 0 fills none. */
  fillGapsMs: number;
  /** Positions are first replaced by their median over a window this long. By default 0, which filters nothing. */
  medianMs?: number;
  /** I-VT leaves out this much after a saccade or a gap, while the eye still wobbles. By default 0. */
  settleMs?: number;
  /** Fixations at most this far apart in time, and `mergeDeg` in space, become one. 0 merges none. */
  mergeGapMs: number;
  mergeDeg: number;
  mergePx?: number;
}

export const DEFAULT_GAZE_SETTINGS: GazeSettings = {
  fixations: 'file',
  eye: 'right',
  velocityDegPerS: 30,
  windowMs: 20,
  dispersionDeg: 1,
  fillGapsMs: 0,
  mergeGapMs: 0,
  mergeDeg: 0.5,
};

export interface DetectionSettings extends GazeSettings {
  fixations: 'ivt' | 'idt';
  minDurationMs: number;
  bothEyes: boolean;
  medianMs: number;
  settleMs: number;
}

/** The settings in force when fixations are detected, with nothing left to a default. */
export function forDetection(settings: GazeSettings): DetectionSettings {
  const fixations = settings.fixations === 'file' ? 'ivt' : settings.fixations;
  return {
    ...settings,
    fixations,
    minDurationMs: settings.minDurationMs ?? (fixations === 'ivt' ? 60 : 100),
    bothEyes: settings.bothEyes ?? false,
    medianMs: settings.medianMs ?? 0,
    settleMs: settings.settleMs ?? 0,
  };
}
