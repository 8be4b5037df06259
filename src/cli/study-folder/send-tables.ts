import { createHash } from 'node:crypto';
import { createReadStream, openAsBlob } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Import, Mapping } from '../../modules/imports/imports.dto.js';
import type { Participant } from '../../modules/participants/participants.dto.js';
import { digestOf } from '../../platform/hash.js';
import { describeWarning } from '../../science/formats/findings.js';
import { counted } from '../../science/formats/wording.js';
import type { ApiClient } from '../api-client.js';
import { about } from '../describe-failure.js';
import { inspectFile } from '../inspect.js';
import type { Progress } from '../progress.js';
import { matchFiles, type MatchedFile } from './file-pattern.js';
import type { Manifest } from './manifest.js';

interface LocalFile extends MatchedFile {
  mapping: Mapping;
  sha256: string;
}

/** Brings a study's imports in line with its folder: adds what is new, and replaces what has changed. */
export class TableSender {
  /** Imports that no file of the folder has been found to stand for. */
  private unclaimed: Import[] = [];

  constructor(
    private readonly api: ApiClient,
    private readonly studyPath: string,
    private readonly progress: Progress,
  ) {}

  async send({ tables, folder, withdrawn }: Manifest): Promise<void> {
    const imports = await this.api.all<Import>(`${this.studyPath}/imports`);
    this.unclaimed = imports.filter(({ status }) => status === 'imported');
    let roster: Promise<Set<string>> | undefined;
    const readRoster = async (): Promise<Set<string>> => {
      const participants = await this.api.all<Participant>(`${this.studyPath}/participants`);
      return new Set([...participants.map(({ code }) => code), ...withdrawn]);
    };

    // The roster goes first, since it settles how the other files' names are split.
    for (const isRoster of [true, false]) {
      const files: LocalFile[] = [];
      for (const { file, mapping } of tables.filter(({ mapping }) => (mapping.holds === 'participants') === isRoster)) {
        for (const match of await matchFiles(folder, file, () => (roster ??= readRoster()))) {
          files.push(await describe(match, mapping));
        }
      }
      // Unchanged files claim their imports first, so that no changed file replaces one of theirs.
      const changed = files.filter((file) => !this.claimUnchanged(file));
      for (const file of changed) await about(file.name, () => this.upload(file));
    }

    for (const { fileName, id } of this.unclaimed) {
      this.progress.say(
        `${fileName}: not in this folder, but still in the study. To remove it: DELETE /api/v1/${this.studyPath}/imports/${id}`,
      );
    }
  }

  private claim(fits: (stored: Import) => boolean): Import | undefined {
    const index = this.unclaimed.findIndex(fits);
    return index < 0 ? undefined : this.unclaimed.splice(index, 1)[0];
  }

  private claimUnchanged({ name, sha256, mapping }: LocalFile): boolean {
    const same = this.claim((stored) => stored.sha256 === sha256 && digestOf(stored.mapping) === digestOf(mapping));
    if (same) this.progress.say(`${name}: unchanged`);
    return same !== undefined;
  }

  private async upload({ name, path, mapping }: LocalFile): Promise<void> {
    const isSameTable = (stored: Import): boolean =>
      stored.mapping.holds === mapping.holds && stored.mapping.scheme === mapping.scheme;
    const earlier = this.claim((stored) => isSameTable(stored) && stored.fileName === name);
    const body = new FormData();
    for (const [field, value] of Object.entries({ ...mapping, replaces: earlier?.id })) {
      if (value !== undefined) body.set(field, typeof value === 'string' ? value : JSON.stringify(value));
    }
    body.set('file', await openAsBlob(path), name);

    const imports = `${this.studyPath}/imports`;
    const { rows, warnings } = await this.api.runJob<Import>(
      { path: imports, body },
      ({ id }) => `${imports}/${id}`,
      ({ job }) => this.progress.working(name, job),
    );
    this.progress.say(
      `${name}: ${counted(rows ?? 0, 'row')} of ${mapping.holds}${earlier ? ', in place of the earlier ones' : ''}`,
    );
    for (const warning of warnings) this.progress.say(`  Warning: ${describeWarning(warning)}`);
  }
}

async function describe(match: MatchedFile, given: Partial<Mapping>): Promise<LocalFile> {
  const constants = { ...given.constants, ...match.constants };
  const mapping = { ...given, ...(Object.keys(constants).length > 0 && { constants }) };
  const holds = mapping.holds ?? (await inspectFile(match.path, mapping)).holds;
  if (!given.holds && holds !== 'fixations' && holds !== 'events') {
    throw new Error(`${match.name} is under "data", but looks like a table of ${holds}. Say what it holds.`);
  }
  const hash = createHash('sha256');
  await pipeline(createReadStream(match.path), hash);
  return { ...match, mapping: { ...mapping, holds }, sha256: hash.digest('hex') };
}
