import type { ColumnType } from '../tables/table.js';

const TIME = {
  ours: 'milliseconds',
  spellings: /^(?:ms|msecs?|millis|milliseconds?)$/,
  others: /^(?:s|secs?|seconds?|[uµμ]s|microseconds?|ns|nanoseconds?|mins?|minutes?|samples|frames)$/,
};
const POSITION = {
  ours: 'pixels',
  spellings: /^(?:px|pix|pixels?)$/,
  others: /^(?:mm|cm|inch(?:es)?|deg|degrees?|dva|°|norm|normali[sz]ed|%|pct|percent)$/,
};
const UNITS: Partial<Record<ColumnType, typeof TIME>> = { time: TIME, duration: TIME, pixels: POSITION };

/** What a canonical header adds to our name: `ms` for `start_ms`, `start_(ms)`, `start_in_ms` and `startms`. */
function suffixAfter(name: string, header: string): string {
  if (!header.startsWith(name)) return '';
  return /^[_.([/]*(?:in_)?([^_)\]]+)[_)\]]*$/.exec(header.slice(name.length, name.length + 30))?.[1] ?? '';
}

/** Whether a canonical header is our name followed by our unit. */
export function isNameWithOurUnit(header: string, name: string, type: ColumnType): boolean {
  return UNITS[type]?.spellings.test(suffixAfter(name, header)) ?? false;
}

/** Why a header cannot be read as a column of this type, if it ends in a unit that is not ours. */
export function unitProblem(header: string, type: ColumnType): string | undefined {
  const units = UNITS[type];
  const words = header
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/[\s_.()[\]/-]+/)
    .filter(Boolean);
  if (!units || words.length < 2 || !units.others.test(words[words.length - 1])) return undefined;
  return `is not in ${units.ours}. Convert it, and name it accordingly.`;
}
