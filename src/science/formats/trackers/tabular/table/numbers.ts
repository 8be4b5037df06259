import { cellText, isMissingNumber } from '../../../cells/cell.js';
import { otherMark, parseNumber } from '../../../cells/numbers.js';
import type { DecimalMark } from '../../../mapping.js';
import type { Column, Columns } from './columns.js';

const ONLY_A_DECIMAL = /^-?(?:\d+[.,](?:\d{1,2}|\d{4,})|(?:0|\d{4,})[.,]\d{3})$/;
const SMALL_WHOLE_NUMBER = /^-?[1-9]\d{0,2}$/;

/** Trackers write their computer's decimal mark, and never set thousands apart. A spreadsheet may have done so since. */
export class Numbers {
  private readonly mark?: DecimalMark;
  private readonly looksGroupedByColumn = new Map<Column, boolean>();

  constructor(
    private readonly columns: Columns,
    stated?: DecimalMark,
  ) {
    this.mark = stated ?? provenMark(columns);
  }

  /** NaN where it is missing, and null where it is no number, or could be two. */
  parse(cell: string, column: Column): number | null {
    const text = cell.trim();
    if (text === '') return NaN;
    const plain = Number(text.includes(',') ? text.replace(',', '.') : text);
    if (!Number.isFinite(plain)) return isMissingNumber(text) ? NaN : this.parseGrouped(text);

    const beforeLastThree = text.length > 4 ? text[text.length - 4] : '';
    if (beforeLastThree === this.mark || (beforeLastThree !== '.' && beforeLastThree !== ',')) return plain;
    if (this.mark) return parseNumber(text, this.mark) ?? plain;
    return parseNumber(text, otherMark(beforeLastThree)) !== null && this.looksGrouped(column) ? null : plain;
  }

  private parseGrouped(text: string): number | null {
    if (this.mark) return parseNumber(text, this.mark);
    const value = parseNumber(text, '.');
    return value === parseNumber(text, ',') ? value : null;
  }

  /** `987` beside `1,234` is how a column with thousands marks looks. */
  private looksGrouped(column: Column): boolean {
    let looksGrouped = this.looksGroupedByColumn.get(column);
    if (looksGrouped === undefined) {
      looksGrouped = this.columns.firstCells(column).some((text) => SMALL_WHOLE_NUMBER.test(text));
      this.looksGroupedByColumn.set(column, looksGrouped);
    }
    return looksGrouped;
  }
}

/** One value proves nothing, since it may be the version of the software. */
function provenMark({ grid, row }: Columns): DecimalMark | undefined {
  const cells = grid.head.flatMap(({ line, cells }) => (line > row.line ? cells.map(cellText) : []));
  const decimals = [...new Set(cells)].filter((text) => ONLY_A_DECIMAL.test(text));
  const commas = decimals.filter((text) => text.includes(',')).length;
  const points = decimals.length - commas;
  if (Math.max(commas, points) > 1) return commas > points ? ',' : '.';
  return undefined;
}
