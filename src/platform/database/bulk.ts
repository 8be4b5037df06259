import { Prisma } from '../../generated/prisma/client.js';
import type { Transaction } from './database.js';

/** Names of our own tables and columns, never a user's text. */
export function quoted(...names: string[]): Prisma.Sql {
  return Prisma.raw(names.map((name) => `"${name}"`).join(', '));
}

/** Rows of a table's own type, from one parameter: far faster than a statement or a parameter for each. */
export function recordset(table: Prisma.ModelName, rows: object[]): Prisma.Sql {
  return Prisma.sql`jsonb_populate_recordset(null::${quoted(table)}, ${JSON.stringify(rows)}::jsonb)`;
}

/** Inserts whole rows, but for those that would break a unique constraint. Returns the ids that went in. */
export async function insertNew(
  tx: Transaction,
  table: Prisma.ModelName,
  rows: { id: string }[],
): Promise<Set<string>> {
  const inserted = await tx.$queryRaw<{ id: string }[]>`
    INSERT INTO ${quoted(table)} SELECT * FROM ${recordset(table, rows)} ON CONFLICT DO NOTHING RETURNING id`;
  return new Set(inserted.map((row) => row.id));
}
