export interface Quality {
  sampleCount: number;
  fixationCount: number;
  rateHz: number | null;
  lostShare: number | null;
  longestGapMs: number | null;
  offScreenShare: number | null;
  rmsPx: number | null;
  rmsDeg: number | null;
  calibrationErrorDeg: number | null;
}
