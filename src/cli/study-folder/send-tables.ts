import { createHash } from 'node:crypto';
import { createReadStream, openAsBlob } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Import, Mapping } from '../../modules/imports/imports.dto.js';
import type { Participant } from '../../modules/participants/participants.dto.js';
import { Problem } from '../../platform/errors/problem.js';
import { digestOf } from '../../platform/hash.js';
import { groupBy } from '../../science/collections.js';
import { describeWarning } from '../../science/formats/findings.js';
import { counted } from '../../science/formats/wording.js';
import type { ApiClient } from '../api-client.js';
import { about } from '../describe-failure.js';
import { inspectFile } from '../inspect.js';
import type { Progress } from '../progress.js';
import { matchFiles, type MatchedFile } from './file-pattern.js';
import type { Manifest, TableSource } from './manifest.js';

interface LocalFile extends MatchedFile {
  mapping: Mapping;
  sha256: string;
}

interface Upload {
  file: LocalFile;
  replaces?: Import;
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

  async send(manifest: Manifest, prune: boolean): Promise<void> {
    const imports = await this.api.all<Import>(`${this.studyPath}/imports`);
    this.unclaimed = imports.filter(({ status, rows }) => status === 'imported' && rows !== null);

    // The roster goes first, since it settles how the other files' names are split.
    for (const isRoster of [true, false]) {
      const isInTurn = ({ mapping }: { mapping: Partial<Mapping> }): boolean =>
        (mapping.holds === 'participants') === isRoster;
      const uploads = this.plan(await this.findFiles(manifest, manifest.tables.filter(isInTurn)));
      for (const { fileName, id } of this.unclaimed.filter(isInTurn)) {
        if (prune) await this.api.send('DELETE', `${this.studyPath}/imports/${id}`);
        this.progress.say(
          `${fileName}: not in this folder, ${prune ? 'so its data was deleted' : 'but still in the study. --prune deletes its data'}`,
        );
      }
      for (const ofTable of groupBy(uploads, ({ file }) => file.mapping.holds).values()) await this.uploadAll(ofTable);
    }
  }

  private async findFiles({ folder, withdrawn }: Manifest, tables: TableSource[]): Promise<LocalFile[]> {
    let roster: Promise<Set<string>> | undefined;
    const readRoster = async (): Promise<Set<string>> => {
      const participants = await this.api.all<Participant>(`${this.studyPath}/participants`);
      return new Set([...participants.map(({ code }) => code), ...withdrawn]);
    };
    const files: LocalFile[] = [];
    for (const { file, mapping } of tables) {
      for (const match of await matchFiles(folder, file, () => (roster ??= readRoster()))) {
        files.push(await describe(match, mapping));
      }
    }
    return files;
  }

  private plan(files: LocalFile[]): Upload[] {
    // Unchanged files claim their imports first, so that no changed file replaces one of theirs.
    const sameAs = files.map(({ sha256, mapping }) =>
      this.claim(
        (stored) => !stored.incomplete && stored.sha256 === sha256 && digestOf(stored.mapping) === digestOf(mapping),
      ),
    );
    return files.flatMap((file, index): Upload[] => {
      const { name, mapping } = file;
      if (sameAs[index]?.fileName === name) {
        this.progress.say(`${name}: unchanged`);
        return [];
      }
      // A renamed file is sent again, which changes only its import's name.
      if (sameAs[index]) return [{ file }];
      const isEarlier = (stored: Import): boolean =>
        stored.fileName === name &&
        (['holds', 'scheme', 'questionnaire'] as const).every((key) => stored.mapping[key] === mapping[key]);
      return [{ file, replaces: this.claim(isEarlier) }];
    });
  }

  private claim(fits: (stored: Import) => boolean): Import | undefined {
    const index = this.unclaimed.findIndex(fits);
    return index < 0 ? undefined : this.unclaimed.splice(index, 1)[0];
  }

  /** Rows that have moved between files overlap until the file that they left is replaced, so such a file waits. */
  private async uploadAll(uploads: Upload[]): Promise<void> {
    const waiting: Upload[] = [];
    for (const [index, upload] of uploads.entries()) {
      await about(upload.file.name, () => this.upload(upload)).catch((error: unknown) => {
        const overlaps = error instanceof Problem && error.code === 'overlapping-import';
        if (!overlaps || !uploads.slice(index + 1).some((later) => later.replaces)) throw error;
        waiting.push(upload);
      });
    }
    // The last never waits, so this ends.
    if (waiting.length > 0) await this.uploadAll(waiting);
  }

  private async upload({ file: { name, path, mapping }, replaces }: Upload): Promise<void> {
    const body = new FormData();
    for (const [field, value] of Object.entries({ ...mapping, replaces: replaces?.id })) {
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
      `${name}: ${counted(rows ?? 0, 'row')} of ${mapping.holds}${replaces ? ', in place of the earlier ones' : ''}`,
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
