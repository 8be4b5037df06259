import { execFileSync, spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { installCommand } from './install-command.js';
import { clusterOwner } from './owner.js';
import { findPrograms, OLDEST_MAJOR, type Programs } from './programs.js';

/** A private cluster's files in a data folder, and the PostgreSQL programs that act on them. */
export class ClusterFolder {
  readonly logFile: string;
  private readonly home: string;
  private readonly programs: Programs;

  constructor(
    private readonly dataDir: string,
    programsDir?: string,
  ) {
    this.home = join(dataDir, 'postgres');
    this.logFile = join(this.home, 'server.log');
    const major = this.exists() ? Number(this.read('data/PG_VERSION')) : undefined;
    this.programs = findPrograms({ major, directory: programsDir }) ?? refuseWithoutPrograms(major, programsDir);
  }

  exists(): boolean {
    return fs.existsSync(this.home);
  }

  /** Built aside and renamed, so that a crash or a second first start leaves no half-made cluster. */
  create(options: { durable: boolean }): void {
    this.makeDataDir();
    const staging = fs.mkdtempSync(`${this.home}-new-`);
    try {
      const passwordFile = join(staging, 'password');
      fs.writeFileSync(passwordFile, randomBytes(24).toString('hex'), { mode: 0o600, flush: true });
      const owner = clusterOwner();
      if (owner) for (const path of [staging, passwordFile]) fs.chownSync(path, owner.uid, owner.gid);
      execFileSync(
        join(this.programs.directory, 'initdb'),
        [
          `--pgdata=${join(staging, 'data')}`,
          `--pwfile=${passwordFile}`,
          ...['--username=postgres', '--auth=scram-sha-256', '--encoding=UTF8', '--locale=C'],
          ...(options.durable ? [] : ['--no-sync']),
        ],
        asOwner(),
      );
      if (!this.exists()) fs.renameSync(staging, this.home);
    } finally {
      fs.rmSync(staging, { recursive: true, force: true });
    }
  }

  /** Runs pg_ctl, and says whether it succeeded. */
  control(...args: string[]): boolean {
    const command = [...args, `--pgdata=${join(this.home, 'data')}`];
    return spawnSync(join(this.programs.directory, 'pg_ctl'), command, asOwner()).status === 0;
  }

  /** The port that it last ran on. */
  lastPort(): number | undefined {
    const started = fs.existsSync(join(this.home, 'data/postmaster.opts'));
    return started ? Number(/port=(\d+)/.exec(this.read('data/postmaster.opts'))?.[1] ?? 0) : undefined;
  }

  /** The cluster's address, or nothing where it is not running. */
  url(): string | undefined {
    if (!this.control('status')) return undefined;
    const port = this.read('data/postmaster.pid').split('\n')[3];
    return `postgresql://postgres:${this.read('password')}@127.0.0.1:${port}/postgres`;
  }

  private makeDataDir(): void {
    fs.mkdirSync(dirname(this.dataDir), { recursive: true });
    fs.mkdirSync(this.dataDir, { recursive: true, mode: 0o700 });
    const owner = clusterOwner();
    if (!owner) return;
    // The owner must pass through. A folder that holds other things is not ours to open up.
    if (fs.readdirSync(this.dataDir).length === 0) fs.chmodSync(this.dataDir, fs.statSync(this.dataDir).mode | 0o111);
    if (spawnSync('/bin/sh', ['-c', 'cd "$0"', this.dataDir], asOwner()).status !== 0) {
      throw new Error(
        `PostgreSQL cannot run as root, and the user "nobody", who runs it instead, cannot enter ${this.dataDir}. ` +
          "Choose a folder outside root's home, or run as another user.",
      );
    }
  }

  private read(path: string): string {
    return fs.readFileSync(join(this.home, path), 'utf8');
  }
}

/** The environment is bare, since the cluster has no use for our keys. */
function asOwner(): SpawnSyncOptions {
  return {
    ...clusterOwner(),
    cwd: '/',
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
    stdio: ['ignore', 'ignore', 'pipe'],
  };
}

function refuseWithoutPrograms(major: number | undefined, programsDir: string | undefined): never {
  const needed = major ? `PostgreSQL ${major}, which made this data folder,` : `PostgreSQL ${OLDEST_MAJOR} or later`;
  throw new Error(
    programsDir
      ? `${needed} is not in POSTGRES_BIN (${programsDir}).`
      : `${needed} is not installed. Install it with:\n  ${installCommand(major).text}`,
  );
}
