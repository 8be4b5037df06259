import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { escapeText, NOT_AVAILABLE } from '../../formats/trackers/bids/text.js';
import type { Value } from '../../values.js';
import { toLines } from '../lines.js';
import type { ColumnBatch } from '../table.js';

export interface DatasetFile {
  name: string;
  input: string | AsyncGenerator<Uint8Array, void>;
}

/** What a sidecar says of each column, in column order. */
export type ColumnNotes = Record<string, { Description: string; Units?: string; Levels?: Record<string, string> }>;

/** Faster than zlib's default, which would keep a download waiting. */
const GZIP_LEVEL = 3;

export function jsonFile(name: string, content: object): DatasetFile {
  return { name, input: `${JSON.stringify(content, null, 2)}\n` };
}

export function tsvFile(name: string, header: string[], rows: Value[][]): DatasetFile {
  return { name, input: [header, ...rows].map((row) => `${row.map(toCell).join('\t')}\n`).join('') };
}

/** BIDS gives these no header. */
export function gzippedTsvFile(name: string, batches: AsyncIterable<ColumnBatch> | ColumnBatch[]): DatasetFile {
  async function* lines(): AsyncGenerator<string> {
    for await (const batch of batches)
      yield* toLines(
        batch,
        Array.from(batch.cells, () => toCell),
        '\t',
      );
  }
  async function* gzipped(): AsyncGenerator<Uint8Array, void> {
    // An error destroys the last stream, and so reaches whoever reads it.
    yield* pipeline(Readable.from(lines()), createGzip({ level: GZIP_LEVEL }), () => {});
  }
  return { name, input: gzipped() };
}

function toCell(value: Value): string {
  if (value === null || value === '') return NOT_AVAILABLE;
  return typeof value === 'number' ? String(value) : escapeText(value);
}
