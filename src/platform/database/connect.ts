import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { isDatabaseDown } from './outage.js';

const PATIENCE_MS = 15_000;

/** Waits for a database that is still starting, as it may be beside a container. */
export async function connectWhenReady(url: string): Promise<pg.Client> {
  const deadlineMs = Date.now() + PATIENCE_MS;
  for (;;) {
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: PATIENCE_MS });
    // Without a listener, a connection lost while idle would end the process.
    client.on('error', () => undefined);
    try {
      await client.connect();
      return client;
    } catch (error) {
      if (!isDatabaseDown(error) || Date.now() > deadlineMs) {
        const reason = (error as Error).message || (error as NodeJS.ErrnoException).code;
        throw new Error(`Cannot connect to PostgreSQL at ${client.host}:${client.port}: ${reason}`, { cause: error });
      }
      await setTimeout(200);
    }
  }
}
