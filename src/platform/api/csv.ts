import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import Papa from 'papaparse';
import type { Value } from '../../science/values.js';

/** Batches of rows, the first of which holds the header. */
export type Table = AsyncIterable<Value[][]> | Iterable<Value[][]>;

async function* toLines(table: Table): AsyncGenerator<string> {
  for await (const rows of table) {
    // Text that a spreadsheet would run as a formula gets a leading apostrophe.
    if (rows.length > 0) yield `${Papa.unparse(rows, { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
  }
}

export function csvFile(table: Table): StreamableFile {
  return new StreamableFile(Readable.from(toLines(table)), { type: 'text/csv; charset=utf-8' });
}
