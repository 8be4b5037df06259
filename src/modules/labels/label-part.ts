export const WHOLE_RECORDING = '';

export interface LabelPart {
  startMs: number | null;
  endMs: number | null;
  stimulusId: string | null;
  aoi: string | null;
}

/** Two labels of a recording are for the same item when this is the same. */
export function partKey({ startMs, endMs, stimulusId, aoi }: LabelPart): string {
  return startMs === null && aoi === null ? WHOLE_RECORDING : JSON.stringify([startMs, endMs, stimulusId, aoi]);
}
