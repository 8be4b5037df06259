import { startCluster } from '../platform/cluster/cluster.js';
import { pinIdentityKey } from '../platform/config/identity-key.js';
import { loadSettings, type Settings } from '../platform/config/settings.js';
import { openDatabase } from '../server/backend.js';
import { Lifetime } from '../server/lifetime.js';
import { startServer } from '../server/server.js';
import { whenAskedToStop } from './signals.js';

export interface ServeOptions {
  worker: boolean;
}

export function serve(options: ServeOptions): Promise<void> {
  const settings = loadSettings();
  const askedToStop = whenAskedToStop();
  return Lifetime.around(async (lifetime) => {
    const db = await openDatabase(lifetime, settings.databaseUrl ?? (await privateDatabaseUrl(lifetime, settings)));
    const { vault, madeFile } = await pinIdentityKey(db, settings);
    if (madeFile)
      console.log(`Made the identity key, ${madeFile}. Keep a copy safe: this data will not open without it.`);

    const { url, madeAdminKey } = await startServer(lifetime, db, vault, settings, options);
    if (madeAdminKey)
      console.log(`Made the administrator's API key. It is shown only this once:\n\n  ${madeAdminKey}\n`);
    console.log(`Sightline is listening on ${url}, and describes its API at ${url}/api/docs`);
    await askedToStop;
  });
}

async function privateDatabaseUrl(lifetime: Lifetime, { dataDir, postgresBin }: Settings): Promise<string> {
  const cluster = await startCluster(dataDir, postgresBin);
  lifetime.defer(() => cluster.stop());
  console.log(`The data is in ${dataDir}`);
  return cluster.url;
}
