import { createHash } from 'node:crypto';
import type { Database } from '../../platform/database/database.js';
import type { Vault } from '../../platform/vault.js';
import type { ByteSource } from '../../science/formats/byte-source.js';

/** Small, since Prisma holds on to the parameters of its last few dozen queries. */
const PART_BYTES = 2 ** 18;

export interface StoredUpload {
  sizeBytes: number;
  sha256: string;
}

/**
 * Streams a file into the database, where any worker can reach it, sealed since it may hold names.
 * A slow sender holds no connection.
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
  let position = 0;
  for await (const data of inParts(bytes)) {
    hash.update(data);
    sizeBytes += data.length;
    await db.$executeRaw`
      WITH touched AS (UPDATE "Upload" SET "touchedAt" = now() WHERE id = ${id}::uuid)
      INSERT INTO "UploadPart" VALUES (${id}::uuid, ${position++}, ${vault.sealBytes(id, data)})`;
  }
  return { sizeBytes, sha256: hash.digest('hex') };
}

export function uploadSource(
  db: Database,
  vault: Vault,
  uploadId: string,
  onRead: (bytesRead: number) => Promise<void>,
): ByteSource {
  return {
    async *open() {
      for (let position = 0, bytesRead = 0; ; position++) {
        const part = await db.uploadPart.findUnique({ where: { uploadId_position: { uploadId, position } } });
        if (!part) return;
        await onRead(bytesRead);
        const bytes = vault.openBytes(uploadId, part.data);
        bytesRead += bytes.length;
        yield bytes;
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
