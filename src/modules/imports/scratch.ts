import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folderOf = (importId: string): string => join(tmpdir(), `sightline-import-${importId}`);

/** A private folder for programs that need files. It is named by the import, so that the next attempt clears up after a crash. */
export async function withScratch<Result>(
  importId: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  await clearScratch(importId);
  await mkdir(folderOf(importId), { mode: 0o700 });
  try {
    return await work(folderOf(importId));
  } finally {
    await clearScratch(importId);
  }
}

export function clearScratch(importId: string): Promise<void> {
  return rm(folderOf(importId), { recursive: true, force: true });
}
