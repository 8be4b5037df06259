import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import { toArff } from '../../science/exports/arff.js';
import { toCsv } from '../../science/exports/csv.js';
import { toParquet } from '../../science/exports/parquet.js';
import type { Column, ExportTable, TableWriter } from '../../science/exports/table.js';
import { notFound } from '../errors/problem.js';

const TABLE_FORMATS = new Map<string, { write: TableWriter; type: string }>([
  ['csv', { write: toCsv, type: 'text/csv; charset=utf-8' }],
  ['parquet', { write: toParquet, type: 'application/vnd.apache.parquet' }],
  ['arff', { write: toArff, type: 'text/plain; charset=utf-8' }],
]);

/** It is made as fast as it is fetched, and no faster. */
export function download(pieces: AsyncIterable<Uint8Array | string>, type: string): StreamableFile {
  return new StreamableFile(Readable.from(pieces, { objectMode: false }), { type });
}

/** The table is asked for only once its format is known to exist. */
export async function tableFile(format: string, table: () => Promise<ExportTable>): Promise<StreamableFile> {
  const { write, type } =
    TABLE_FORMATS.get(format) ?? notFound(`format "${format}". There are ${[...TABLE_FORMATS.keys()].join(', ')}`);
  return download(write(await table()), type);
}

/** For a table that is only ever written as CSV, which has no place for types. */
export function plainColumns(names: string[]): Column[] {
  return names.map((name) => ({ name, type: 'text', description: name }));
}
