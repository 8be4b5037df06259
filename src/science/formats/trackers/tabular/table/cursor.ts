import { type Cell, cellText, isMissing, toCode } from '../../../cells/cell.js';
import type { GridRow } from '../../../files/format.js';
import { errorAt, type Findings } from '../../../findings.js';
import type { DecimalMark } from '../../../mapping.js';
import { ABSENT, type Column, type Columns } from './columns.js';
import { Numbers } from './numbers.js';

const MS_PER = { s: 1e3, ms: 1, us: 1e-3, ns: 1e-6 };
export type TimeUnit = keyof typeof MS_PER;

/** A spreadsheet writes numbers from this size up with an exponent, and with about six digits. */
const SMALLEST_ROUNDED = 1e11;
const WITH_EXPONENT = /^\d(?:[.,](\d*))?e\+?(\d+)$/i;

/** Reads the cells of one row after another. A cell that cannot be read is a fault, and reads as missing. */
export class Cursor {
  row: GridRow = { line: 0, cells: [] };
  private readonly numbers: Numbers;

  constructor(
    private readonly columns: Columns,
    private readonly findings: Findings,
    decimal?: DecimalMark,
  ) {
    this.numbers = new Numbers(columns, decimal);
  }

  /** Empty where it is missing. */
  text(column: Column): string {
    const text = cellText(this.cell(column));
    return text === '' || text === '.' || text === '-' || isMissing(text) ? '' : text;
  }

  /** A name, where `NA` may be somebody's initials. */
  code(column: Column): string {
    const text = cellText(this.cell(column));
    return text === '.' || text === '-' ? '' : /[^ -~]/.test(text) ? toCode(text) : text;
  }

  /** Untrimmed, since a key may be a space. */
  raw(column: Column): string {
    return String(this.cell(column));
  }

  has(column: Column): boolean {
    return this.text(column) !== '';
  }

  /** NaN where it is missing. */
  number(column: Column): number {
    const cell = this.cell(column);
    if (typeof cell === 'number') return cell;
    const value = typeof cell === 'string' ? this.numbers.parse(cell, column) : null;
    if (value !== null) return value;
    this.fault(
      column,
      'This is not a number as a tracker writes one. Export the file again, or, if a spreadsheet has set its ' +
        'thousands apart, name the decimal mark with `decimal`.',
    );
    return NaN;
  }

  /** NaN where it is missing. */
  timeMs(column: Column, unit: TimeUnit): number {
    const time = this.number(column);
    if (time >= SMALLEST_ROUNDED) {
      const [, decimals = '', exponent = 0] = WITH_EXPONENT.exec(this.raw(column).trim()) ?? [];
      if (10 ** (Number(exponent) - decimals.length) * MS_PER[unit] > 1) this.refuseRoundedTime(column);
    }
    if (unit === 'ms') return time;
    return unit === 's' ? Math.round(time * 1e6) / 1e3 : time / (unit === 'us' ? 1e3 : 1e6);
  }

  /** As `timeMs`, for a row that is of no use without one. */
  requiredTimeMs(column: Column, unit: TimeUnit): number | null {
    const timeMs = this.timeMs(column, unit);
    if (Number.isFinite(timeMs)) return timeMs;
    this.warn('A row with no time was left out.');
    return null;
  }

  refuseRoundedTime(column: Column): never {
    throw errorAt('unreadable-file', {
      line: this.row.line,
      column: this.columns.titles[column],
      value: this.raw(column),
      message:
        'A spreadsheet rounded the timestamps, so the times are lost. Export the file again, and do not save it ' +
        'from a spreadsheet.',
    });
  }

  warn(message: string): void {
    this.findings.warn(message, this.row.line);
  }

  fault(column: Column, message: string): void {
    this.findings.fault({ line: this.row.line, column: this.columns.titles[column], value: this.raw(column), message });
  }

  private cell(column: Column): Cell {
    return column === ABSENT ? '' : (this.row.cells[column] ?? '');
  }
}
