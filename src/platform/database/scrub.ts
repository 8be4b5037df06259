import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { connectWhenReady } from './connect.js';

/** Nobody can use a table while it is rewritten, which takes about a second at this size. */
const MAX_REWRITTEN_BYTES = 128 * 2 ** 20;
const PAUSE_MS = 500;
const LOCK_NOT_AVAILABLE = '55P03';

/**
 * A deleted row lingers in PostgreSQL's files: in its page, in the planner's samples, and in the write-ahead log. This
 * rewrites the tables without such rows, and has the old log dropped where our role may. A larger table is only
 * vacuumed, which frees the space to be overwritten.
 */
export async function scrubDeletedRows(url: string, tables: string[]): Promise<void> {
  const client = await connectWhenReady(url);
  try {
    await outlastOpenTransactions(client);
    // Requests queue behind a rewrite that waits for its lock, so it gives way and tries again.
    await client.query("SET lock_timeout = '100ms'");
    for (const table of [...tables, 'pg_statistic']) {
      while (!(await tryToRewrite(client, pg.escapeIdentifier(table)))) await setTimeout(PAUSE_MS);
    }
    const { rows } = await client.query<{ is_superuser: string }>('SHOW is_superuser');
    if (rows[0].is_superuser === 'on') await client.query('SELECT pg_switch_wal(); CHECKPOINT');
  } finally {
    await client.end();
  }
}

/** A rewrite keeps every row that an older transaction could still see. */
async function outlastOpenTransactions(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ now: string }>('SELECT pg_current_xact_id()::xid::text AS now');
  const older = `SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
      AND greatest(age(backend_xid), age(backend_xmin)) > age($1::xid)`;
  while ((await client.query(older, [rows[0].now])).rowCount) await setTimeout(PAUSE_MS);
}

async function tryToRewrite(client: pg.Client, table: string): Promise<boolean> {
  try {
    const { rows } = await client.query<{ small: boolean; key: string }>(
      `SELECT pg_total_relation_size(indrelid) <= $2 AS small, indexrelid::regclass::text AS key
       FROM pg_index WHERE indrelid = $1::regclass AND indisprimary`,
      [table, MAX_REWRITTEN_BYTES],
    );
    // In the order of the key, since the order in which rows were written would undo a closing's new codes.
    await client.query(rows[0].small ? `CLUSTER ${table} USING ${rows[0].key}` : `VACUUM ${table}`);
    await client.query(`ANALYZE ${table}`);
    return true;
  } catch (error) {
    if ((error as pg.DatabaseError).code === LOCK_NOT_AVAILABLE) return false;
    throw error;
  }
}
