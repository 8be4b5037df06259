import Papa from 'papaparse';
import type { Value } from '../values.js';
import { toLines } from './lines.js';
import type { ExportTable } from './table.js';

const FORMULA = /^(?!-\d+(?:\.\d+)?$)[=+\-@\t\r]/;

/** A text as it was before an export guarded it against spreadsheets. */
export function unguarded(text: string): string {
  return text.startsWith("'") && FORMULA.test(text.slice(1)) ? text.slice(1) : text;
}

export async function* toCsv({ columns, batches }: ExportTable): AsyncGenerator<string> {
  const formats = columns.map(() => toCell);
  yield* toLines({ rows: 1, cells: columns.map(({ name }) => name) }, formats, ',');
  for await (const batch of batches) yield* toLines(batch, formats, ',');
}

function toCell(value: Value): string {
  if (typeof value !== 'string') return value === null ? '' : String(value);
  // Text that a spreadsheet would run as a formula gets a leading apostrophe.
  return Papa.unparse([[value]], { escapeFormulae: FORMULA });
}
