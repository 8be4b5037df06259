import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import type { Database } from '../../platform/database/database.js';
import type { Vault } from '../../platform/vault.js';
import type { ByteSource } from '../../science/formats/byte-source.js';

const PART_BYTES = 2 ** 19;
const PARTS_AT_ONCE = 3;

export interface StoredUpload {
  sizeBytes: number;
  sha256: string;
}

/**
 * Streams a file into the database, where any worker can reach it, sealed since it may hold names.
 * It is deflated, which costs less than its way there and back. A slow sender holds no connection.
 */
export async function storeUpload(
  db: Database,
  vault: Vault,
  id: string,
  bytes: AsyncIterable<Buffer>,
): Promise<StoredUpload> {
  await db.upload.create({ data: { id } });
  const hash = createHash('sha256');
  let sizeBytes = 0;
  const write = async (position: number, data: Buffer): Promise<unknown> =>
    // The commit that registers the import waits for the disk, for all of its parts at once.
    db.pool.query(
      `WITH touched AS (UPDATE "Upload" SET "touchedAt" = now() WHERE id = $1)
       INSERT INTO "UploadPart" SELECT $1, $2, $3 FROM set_config('synchronous_commit', 'off', true)`,
      [id, position, vault.sealBytes(id, await promisify(deflateRaw)(data, { level: 1, chunkSize: PART_BYTES }))],
    );
  const writing: Promise<unknown>[] = [];
  let position = 0;
  for await (const data of inParts(bytes)) {
    hash.update(data);
    sizeBytes += data.length;
    if (writing.length === PARTS_AT_ONCE) await writing.shift();
    const written = write(position++, data);
    // Its failure is met by whoever next waits for it.
    written.catch(() => undefined);
    writing.push(written);
  }
  await Promise.all(writing);
  return { sizeBytes, sha256: hash.digest('hex') };
}

export function uploadSource(
  db: Database,
  vault: Vault,
  uploadId: string,
  onRead: (bytesRead: number) => Promise<void>,
): ByteSource {
  const readPart = async (position: number): Promise<Buffer | undefined> => {
    const query = 'SELECT data FROM "UploadPart" WHERE "uploadId" = $1 AND position = $2';
    const { rows } = await db.pool.query<{ data: Buffer }>(query, [uploadId, position]);
    return rows.length > 0
      ? promisify(inflateRaw)(vault.openBytes(uploadId, rows[0].data), { chunkSize: 2 * PART_BYTES })
      : undefined;
  };
  return {
    async *open() {
      let coming = readPart(0);
      for (let position = 1, bytesRead = 0, part = await coming; part; position++, part = await coming) {
        // PostgreSQL fetches the next part while this one is parsed. A reader that stops early never meets its failure.
        (coming = readPart(position)).catch(() => undefined);
        await onRead(bytesRead);
        bytesRead += part.length;
        yield part;
      }
    },
  };
}

async function* inParts(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let pendingBytes = 0;
  for await (const piece of bytes) {
    pieces.push(piece);
    pendingBytes += piece.length;
    if (pendingBytes < PART_BYTES) continue;
    yield Buffer.concat(pieces);
    [pieces, pendingBytes] = [[], 0];
  }
  if (pendingBytes > 0) yield Buffer.concat(pieces);
}
