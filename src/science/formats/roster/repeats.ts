import { toCode } from '../cells/cell.js';
import type { RowReader } from '../cells/row-reader.js';
import type { GridRow } from '../files/format.js';
import type { Findings } from '../findings.js';
import { cellOf, type Column, headerOf } from '../header/bind-columns.js';

/** Finds the codes that a column repeats, in rows that are too broken to be read as well. */
export class Repeats {
  private readonly firstLines = new Map<string, number>();

  constructor(
    private readonly column: Column,
    private readonly findings: Findings,
  ) {}

  /** To be called for every row, in order, before any is checked. */
  observe({ cells, line }: GridRow, isBroken: boolean): void {
    const code = toCode(cellOf(this.column, cells));
    const firstLine = this.firstLines.get(code);
    if (code !== '' && firstLine === undefined) this.firstLines.set(code, line);
    // The value is not shown, since a broken row may have a name in this place.
    if (isBroken && firstLine)
      this.findings.fault({ line, column: headerOf(this.column), message: repeats(firstLine) });
  }

  check(row: RowReader, code: string): void {
    const firstLine = this.firstLines.get(code) ?? row.line;
    if (firstLine < row.line) row.fault(this.column.name, repeats(firstLine));
  }
}

function repeats(firstLine: number): string {
  return `Line ${firstLine} has this already.`;
}
