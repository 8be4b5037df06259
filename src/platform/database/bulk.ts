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

/**
 * Analyses the tables that have doubled since they last were. Autovacuum lags a bulk load by a minute, and never sees
 * inside its transaction, so the planner would go on scanning whole tables for a few rows.
 */
export async function refreshStatistics(tx: Transaction): Promise<void> {
  const grown = await tx.$queryRaw<{ name: string }[]>`
    SELECT relname::text AS name FROM pg_class
    WHERE relnamespace = current_schema()::regnamespace AND relname::text = ANY(${Object.values(Prisma.ModelName)}::text[])
      AND pg_relation_size(oid) > (2 * relpages + 4) * current_setting('block_size')::bigint`;
  if (grown.length > 0) await tx.$executeRaw`ANALYZE (SKIP_LOCKED) ${quoted(...grown.map(({ name }) => name))}`;
}
