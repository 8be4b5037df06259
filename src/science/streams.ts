/** Positions are pixels from the stimulus's top left. A table may give durations without times. */
export interface Fixation {
  x: number;
  y: number;
  startMs: number | null;
  endMs: number | null;
  /** The tracker's own where it gives one, which need not be end − start. */
  durationMs: number;
  stimulus: string;
}

export const EVENT_TYPES = [
  'pageview',
  'query',
  'mousemove',
  'click',
  'hover',
  'scroll',
  'key',
  'back',
  'focus',
  'blur',
  'resize',
  'end',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** All that is kept of a keystroke: never the character. */
export type KeyKind = 'character' | 'backspace' | 'enter' | 'other';

export interface BrowserEvent {
  timeMs: number;
  type: EventType;
  x: number | null;
  y: number | null;
  url: string | null;
  query: string | null;
  key: KeyKind | null;
  aoi: string | null;
  stimulus: string;
}

export const AOI_KINDS = ['region', 'word', 'result', 'advert', 'side'] as const;
export type AoiKind = (typeof AOI_KINDS)[number];
