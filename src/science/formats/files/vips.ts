import { InputError } from '../../input-error.js';
import { cellText, isBlank } from '../cells/cell.js';
import { parseNumber } from '../cells/numbers.js';
import type { TableMapping } from '../mapping.js';
import { quote } from '../wording.js';
import type { Grid, GridRow } from './format.js';

/** The width comes before y. Line 0 leaves the file's own lines their numbers. */
const HEADER: GridRow = { line: 0, cells: ['block', 'x', 'width', 'y', 'height', 'aoi'] };
const BLOCK_NAME = /^VB[\d.-]*$/i;

/** A table's grids as its `format` has them. AOIs whose blocks are named as VIPS names them need no `format`. */
export function inFormat(grids: Grid[], { holds, format }: Partial<TableMapping>): Grid[] {
  if (format === 'table') return grids;
  const mayBeAois = (holds ?? 'aois') === 'aois';
  if (format !== undefined && (format !== 'vips' || !mayBeAois)) {
    const message = `${quote(format)} is not a format of ${holds ?? 'a table'}. Leave \`format\` out.`;
    throw new InputError('invalid-input', message, [{ field: 'format', message }]);
  }
  const ways = mayBeAois ? [...grids, ...grids.slice(0, 1).map(splitAtSpaces)] : [];
  const grid = ways.find(({ head }) => {
    if (format === 'vips') return head.some(isBlock);
    const first = head.find(({ cells }) => !cells.every(isBlank));
    return first && isBlock(first) && BLOCK_NAME.test(cellText(first.cells[0]));
  });
  if (grid) return [withHeader(grid)];
  if (format === undefined) return grids;
  throw new InputError('unreadable-file', 'No row is a `vips` block: its code, x, width, y, height and name.');
}

function isBlock({ cells }: GridRow): boolean {
  const isNumber = (text: string): boolean => (parseNumber(text, '.') ?? parseNumber(text, ',')) !== null;
  return cells.length >= HEADER.cells.length && cells.slice(1, 5).map(cellText).every(isNumber);
}

function withHeader(grid: Grid): Grid {
  return { ...grid, format: 'vips', head: [HEADER] };
}

/** All that follows the height is the name. */
function splitAtSpaces(grid: Grid): Grid {
  const split = (row: GridRow): GridRow => {
    const words = row.cells.map(cellText).join(',').split(/\s+/);
    return { ...row, cells: words.length > 5 ? [...words.slice(0, 5), words.slice(5).join(' ')] : words };
  };
  return {
    ...grid,
    isDecimalCertain: false,
    head: grid.head.map(split),
    async *rows() {
      for await (const batch of grid.rows()) yield batch.map(split);
    },
  };
}
