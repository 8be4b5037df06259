import type { Value } from '../values.js';
import { batchOfRows, type Column, type ExportTable } from './table.js';

export function column(name: string, type: Column['type'], more: Partial<Column> = {}): Column {
  return { name, type, description: `About ${name}.`, ...more };
}

export function tableOf(columns: Column[], rows: Value[][]): ExportTable {
  return { name: 'things', columns, batches: [batchOfRows(rows)] };
}

export async function bytesOf(pieces: AsyncIterable<Uint8Array | string>): Promise<Buffer> {
  const buffers: Buffer[] = [];
  for await (const piece of pieces) buffers.push(Buffer.from(piece));
  return Buffer.concat(buffers);
}

export async function textOf(pieces: AsyncIterable<Uint8Array | string>): Promise<string> {
  return (await bytesOf(pieces)).toString();
}
