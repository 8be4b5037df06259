const [TAB, LINE_FEED, SPACE, COMMA, MINUS, POINT, ZERO] = Buffer.from('\t\n ,-.0');
/** With no more digits than this, a number over its power of ten is exactly what `Number` would give. */
const MAX_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: MAX_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/**
 * Reads the first numbers of a line into `values`, straight from its bytes, with NaN for a lone point. Returns where
 * it stopped, or −1 if the line has too few. The line must end in a line feed.
 */
export function scanNumbers(bytes: Buffer, from: number, values: Float64Array, count: number): number {
  let at = from;
  for (let field = 0; field < count; field++) {
    let byte = bytes[at];
    while (byte === SPACE || byte === TAB) byte = bytes[++at];
    const start = at;
    const sign = byte === MINUS ? -1 : 1;
    if (byte === MINUS) byte = bytes[++at];
    let digits = 0;
    let whole = 0;
    let beforeMark = -1;
    for (; ; byte = bytes[++at]) {
      const digit = byte - ZERO;
      if (digit >= 0 && digit <= 9) {
        whole = whole * 10 + digit;
        digits++;
      } else if (beforeMark === -1 && (byte === POINT || byte === COMMA)) beforeMark = digits;
      else break;
    }
    if (byte > SPACE || digits > MAX_DIGITS) {
      while (bytes[at] > SPACE) at++;
      values[field] = Number(bytes.toString('latin1', start, at));
      if (!Number.isFinite(values[field])) return -1;
    } else if (digits > 0) {
      values[field] = (sign * whole) / POWERS_OF_TEN[beforeMark === -1 ? 0 : digits - beforeMark] + 0;
    } else if (beforeMark === 0) values[field] = NaN;
    else return -1;
  }
  return at;
}

export function endOfLine(bytes: Buffer, from: number): number {
  let at = from;
  while (bytes[at] !== LINE_FEED) at++;
  return at;
}

/** NaN for a lone point, or anything else that is no number. */
export function toNumber(word: string | undefined): number {
  return word ? Number(word.replace(',', '.')) : NaN;
}
