import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ApiClient } from '../../dist/cli/api-client.js';

/** A server in a process of its own, with a scratch folder. Both go when `work` ends. */
export async function withServer(work) {
  const folder = mkdtempSync(join(tmpdir(), 'sightline-bench-'));
  chmodSync(folder, 0o755);
  const env = { ...process.env, PORT: '0', DATABASE_URL: '', DATA_DIR: join(folder, 'data'), ADMIN_KEY: randomUUID() };
  const server = spawn(process.execPath, ['dist/main.js', 'serve'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const stopped = once(server, 'close');
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = /listening on (http:[^,]+),/.exec(line)?.[1];
      if (url) return await work({ api: new ApiClient(url, env.ADMIN_KEY), folder, pid: server.pid });
    }
    throw new Error('The server did not start.');
  } finally {
    server.kill();
    await stopped;
    rmSync(folder, { recursive: true, force: true });
  }
}
