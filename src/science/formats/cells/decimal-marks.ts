import type { Grid, GridRow } from '../files/format.js';
import { errorAt } from '../findings.js';
import type { Binding, Column, FileColumn } from '../header/bind-columns.js';
import type { DecimalMark } from '../mapping.js';
import { otherMark, parseNumber } from './numbers.js';

/** No position is 100,000 pixels out and no fixation lasts 100 seconds, so there `512.345` can only be a decimal. */
const IMPLAUSIBLE_PIXELS_OR_DURATION = 100_000;

interface Evidence {
  file: FileColumn;
  /** From the first cell that reads only one way. */
  proven?: DecimalMark;
  /** The first cell that reads both ways, as `1,234` does. */
  doubt?: { mark: DecimalMark; line: number; value: string };
  hasDoubtsOfBothMarks?: boolean;
  /** `987` beside `1.234` is how a column with thousands marks looks. */
  hasSmallWholeNumber?: boolean;
  /** `1234` shows that the column has none. */
  hasUngroupedThousands?: boolean;
}

/** Works out the decimal mark of each column from its own cells, then from the other columns, then from the format. */
export class DecimalMarks {
  private readonly evidence = new Map<Column, Evidence>();
  private readonly grid: Grid;

  constructor(
    { columns, header }: Pick<Binding, 'columns' | 'header'>,
    private readonly stated?: DecimalMark,
  ) {
    this.grid = header.grid;
    for (const column of columns.values()) {
      if (column.file && column.file.type !== 'text') this.evidence.set(column, { file: column.file });
    }
  }

  observe(rows: GridRow[]): void {
    if (this.stated) return;
    for (const evidence of this.evidence.values()) {
      for (const { cells, line } of rows) {
        if (evidence.proven) break;
        const cell = cells[evidence.file.index];
        if (typeof cell === 'string') weigh(evidence, cell.trim(), line);
      }
    }
  }

  forget(column: Column): void {
    this.evidence.delete(column);
  }

  /** Whether a cell seen so far reads both ways, so that the rest of the file must be seen before it is read. */
  get isInDoubt(): boolean {
    return [...this.evidence.values()].some(({ proven, doubt }) => doubt && !proven);
  }

  /** Throws where nothing settles it. */
  byName(): Map<string, DecimalMark> {
    const provenInFile = new Set([...this.evidence.values()].flatMap(({ proven }) => proven ?? []));
    return new Map([...this.evidence].map(([{ name }, evidence]) => [name, this.markOf(evidence, provenInFile)]));
  }

  private markOf(evidence: Evidence, provenInFile: Set<DecimalMark>): DecimalMark {
    if (!evidence.doubt || evidence.proven) return this.stated ?? evidence.proven ?? '.';
    const { mark, line, value } = evidence.doubt;
    const settled = this.settle(evidence, mark, provenInFile);
    if (settled) return settled;
    throw errorAt('ambiguous-file', {
      line,
      column: evidence.file.header,
      value,
      message:
        `This could be ${parseNumber(value, mark)} or ${parseNumber(value, otherMark(mark))}, and nothing in the ` +
        `file settles it. Set \`decimal: "${mark}"\` for the first, or \`decimal: "${otherMark(mark)}"\` for the second.`,
    });
  }

  private settle(evidence: Evidence, mark: DecimalMark, provenInFile: Set<DecimalMark>): DecimalMark | undefined {
    const { usualDecimal, isDecimalCertain } = this.grid;
    if (!evidence.hasDoubtsOfBothMarks) {
      if (evidence.hasUngroupedThousands || (mark === usualDecimal && isDecimalCertain)) return mark;
    }
    if (provenInFile.size === 1) return [...provenInFile][0];
    const looksGrouped = evidence.hasSmallWholeNumber || evidence.hasDoubtsOfBothMarks;
    return mark === usualDecimal && !looksGrouped ? mark : undefined;
  }
}

function weigh(evidence: Evidence, text: string, line: number): void {
  if (!text.includes('.') && !text.includes(',')) {
    if (evidence.hasUngroupedThousands) return;
    evidence.hasUngroupedThousands = /^-?\d{4,}$/.test(text);
    evidence.hasSmallWholeNumber ||= /^-?[1-9]\d{0,2}$/.test(text);
    return;
  }
  const [withPoint, withComma] = [parseNumber(text, '.'), parseNumber(text, ',')];
  if (withPoint === null || withComma === null) {
    if (withPoint !== withComma) evidence.proven = withPoint === null ? ',' : '.';
    return;
  }
  const mark = text.includes('.') ? '.' : ',';
  const { type } = evidence.file;
  const asThousands = Math.abs(mark === '.' ? withComma : withPoint);
  if ((type === 'pixels' || type === 'duration') && asThousands >= IMPLAUSIBLE_PIXELS_OR_DURATION) {
    evidence.proven = mark;
    return;
  }
  evidence.doubt ??= { mark, line, value: text };
  evidence.hasDoubtsOfBothMarks ||= evidence.doubt.mark !== mark;
}
