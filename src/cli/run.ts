import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { loadSettings } from '../platform/config/settings.js';
import { ApiClient } from './api-client.js';
import { readManifest, type Manifest } from './study-folder/manifest.js';
import { RESULT_TABLES, runStudy } from './study-folder/run-study.js';

export interface RunOptions {
  out: string;
  url?: string;
  key?: string;
  permutations?: string;
  prune?: boolean;
  promote?: boolean;
}

export async function run(study: string, options: RunOptions): Promise<void> {
  if (options.permutations !== undefined && !/^\d+$/.test(options.permutations)) {
    throw new Error(`--permutations takes a whole number, and not "${options.permutations}".`);
  }
  const manifest = await readManifest(study);
  refuseToOverwriteInput(manifest, options.out);
  const plan = {
    manifest,
    outDir: options.out,
    prune: options.prune,
    promote: options.promote,
    permutations: options.permutations ? Number(options.permutations) : undefined,
  };

  if (options.url) {
    const key = options.key ?? process.env.SIGHTLINE_KEY;
    if (!key) throw new Error('--url needs an API key: give --key, or set SIGHTLINE_KEY.');
    await runStudy(new ApiClient(options.url, key), plan);
  } else {
    if (options.key) throw new Error('--key is for the server that --url names.');
    const { withThrowAwayServer } = await import('./throw-away-server.js');
    await withThrowAwayServer({ postgresBin: loadSettings().postgresBin }, (api) => runStudy(api, plan));
  }
}

/** A study's own table may well be called fixations.csv, as one of the results is. */
function refuseToOverwriteInput({ folder, tables }: Manifest, outDir: string): void {
  const existing = (paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync.native(path));
  const inputs = existing(tables.map(({ file }) => resolve(folder, file)));
  const clash = existing(RESULT_TABLES.map((name) => join(outDir, name))).find((path) => inputs.includes(path));
  if (clash) throw new Error(`The results would overwrite ${clash}, which the study reads. Give another --out.`);
}
