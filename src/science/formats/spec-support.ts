import { Readable } from 'node:stream';
import { InputError, type Place } from '../input-error.js';
import { Findings, type Warning } from './findings.js';
import { type ByteSource, readTable, type TableMapping } from './read-table.js';
import type { RowOf, TableKind } from './rows.js';

export type Content = string | Uint8Array | ByteSource;
type Options = Omit<TableMapping, 'holds'>;

export function sourceOf(content: Content): ByteSource {
  if (typeof content === 'object' && 'open' in content) return content;
  return { open: () => Readable.from([Buffer.from(content)]) };
}

export async function read<Kind extends TableKind>(
  holds: Kind,
  content: Content,
  options: Options = {},
): Promise<{ rows: RowOf[Kind][]; warnings: Warning[] }> {
  const findings = new Findings();
  const rows: RowOf[Kind][] = [];
  for await (const batch of readTable(sourceOf(content), { ...options, holds }, findings)) rows.push(...batch);
  findings.throwIfFaulty();
  return { rows, warnings: findings.warnings() };
}

export interface Refusal {
  code: string;
  message: string;
  places: Place[];
}

/** Lets through anything but an InputError. */
export function toRefusal(error: unknown): Refusal {
  if (!(error instanceof InputError)) throw error;
  return { code: error.code, message: error.message, places: error.places };
}

export function refusal(holds: TableKind, content: Content, options?: Options): Promise<Refusal> {
  return read(holds, content, options).then(() => Promise.reject(new Error('The file was accepted.')), toRefusal);
}
