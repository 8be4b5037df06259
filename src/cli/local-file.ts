import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ByteSource } from '../science/formats/byte-source.js';
import { sidecarOf } from '../science/formats/trackers/bids/sidecars.js';

export function sourceOf(path: string): ByteSource {
  return { open: () => createReadStream(path, { highWaterMark: 2 ** 20 }) };
}

export async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(sourceOf(path).open(), hash);
  return hash.digest('hex');
}

/** What the JSON files beside and above a BIDS file say of it. */
export function sidecarBeside(path: string): Record<string, unknown> | undefined {
  const readJson = (file: string): unknown => {
    try {
      return JSON.parse(new TextDecoder().decode(readFileSync(file)));
    } catch (error) {
      throw new Error(`${file} cannot be read as JSON: ${(error as Error).message}`, { cause: error });
    }
  };
  return sidecarOf(resolve(path), listFolder, readJson);
}

/** A folder above the dataset may be closed to us. */
function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
