import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { runMigrations as migrateQueue } from 'bullmq';
import { connectWhenReady } from './connect.js';

const MIGRATIONS = new URL('../../../prisma/migrations/', import.meta.url);
const PRISMA_MIGRATE_LOCK = 72_707_369;

/** Applies prisma/migrations with no native engine, and records them as Prisma does, so its CLI stays usable. */
export async function migrate(url: string): Promise<void> {
  const client = await connectWhenReady(url);
  try {
    await client.query('SELECT pg_advisory_lock($1)', [PRISMA_MIGRATE_LOCK]);
    await client.query(`CREATE TABLE IF NOT EXISTS _prisma_migrations (
      id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
      migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
      started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`);
    const { rows } = await client.query<{ name: string }>(
      'SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL',
    );
    const applied = rows.map((row) => row.name);
    const known = readdirSync(MIGRATIONS)
      .filter((name) => /^\d/.test(name))
      .sort();
    const unknown = applied.find((name) => !known.includes(name));
    if (unknown) throw new Error(`A newer Sightline has upgraded this database (${unknown}). Run that version.`);

    for (const name of known.filter((name) => !applied.includes(name))) {
      const sql = readFileSync(new URL(`${name}/migration.sql`, MIGRATIONS), 'utf8');
      await client.query('BEGIN');
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), createHash('sha256').update(sql).digest('hex'), name],
      );
      await client.query('COMMIT');
    }
    await migrateQueue(client);
  } finally {
    await client.end();
  }
}
