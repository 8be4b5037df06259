// What a server and a worker both stand on.
import { Database } from '../platform/database/database.js';
import { migrate } from '../platform/database/migrate.js';
import { JobQueue } from '../platform/jobs/job-queue.js';
import { startChores } from './chores.js';
import type { Lifetime } from './lifetime.js';

const MAX_CONNECTIONS = 20;

export async function openDatabase(lifetime: Lifetime, url: string): Promise<Database> {
  await migrate(url);
  const db = new Database(url, MAX_CONNECTIONS);
  lifetime.defer(() => db.$disconnect());
  return db;
}

/** Starts offering jobs to the workers, and the chores that give rise to some of them. */
export function startQueue(lifetime: Lifetime, db: Database): JobQueue {
  const jobs = new JobQueue(db);
  lifetime.defer(() => jobs.close());
  startChores(lifetime, db);
  return jobs;
}
