import { compareText } from '../../names.js';
import { isMissingNumber } from '../cells/cell.js';
import { DecimalMarks } from '../cells/decimal-marks.js';
import { otherMark, parseNumber } from '../cells/numbers.js';
import type { Findings } from '../findings.js';
import type { Header } from '../header/header.js';
import type { DecimalMark } from '../mapping.js';

/** A longer run of digits is a code, and a number could not hold it. */
const MAX_DIGITS = 15;

/** How often a text stands as a value, and where first. */
export interface Use {
  count: number;
  line: number;
}

/**
 * The value that each text stands for, or null for none. A number is written plainly. Texts that differ only in
 * letter case take the commonest spelling.
 */
export function settleSpellings(
  uses: Map<string, Use>,
  header: Header,
  decimal: DecimalMark | undefined,
  findings: Findings,
): Map<string, string | null> {
  const mark = decimalMarkOf(uses, header, decimal);
  const numberOf = (text: string): number | null =>
    text.replace(/\D/g, '').length > MAX_DIGITS && !/^-?\d+\.\d+$/.test(text)
      ? null
      : (parseNumber(text, mark) ?? parseNumber(text, otherMark(mark)));
  const texts = [...uses.keys()];
  const areNumbers =
    texts.some((text) => numberOf(text) !== null) &&
    texts.every((text) => numberOf(text) !== null || isMissingNumber(text));
  const spellings = new Map<string, string>();
  const values = new Map<string, string | null>();
  for (const [text, { line }] of [...uses].sort(([a, ofA], [b, ofB]) => ofB.count - ofA.count || compareText(a, b))) {
    const number = numberOf(text);
    if (number === null && areNumbers) {
      findings.warn('A mark such as a dash or a full stop among numbers was taken as missing.', line);
      values.set(text, null);
      continue;
    }
    if (number === null && isMissingNumber(text))
      findings.warn('A dash or a full stop was kept as a value. Empty it if it is none.', line);
    const key = number === null ? text.toLowerCase() : String(number);
    if (!spellings.has(key)) spellings.set(key, number === null ? text : key);
    else
      findings.warn('Values that differ only in letter case, or in how a number is written, were taken as one.', line);
    values.set(text, spellings.get(key) ?? text);
  }
  return values;
}

function decimalMarkOf(uses: Map<string, Use>, header: Header, stated?: DecimalMark): DecimalMark {
  const file = { index: 0, header: 'value', type: 'number' } as const;
  const marks = new DecimalMarks({ header, columns: new Map([['value', { name: 'value', file }]]) }, stated);
  marks.observe([...uses].map(([text, { line }]) => ({ line, cells: [text] })));
  return marks.byName().get('value') ?? '.';
}
