import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '../../input-error.js';
import { type ByteSource, readBlocks, readFirstBlock, startsWithBytes } from '../byte-source.js';
import { FREELY_GUNZIPPED_BYTES, MAX_GUNZIPPED_BYTES, MAX_GZIP_RATIO } from '../limits.js';

const GZIP_SIGNATURE = [0x1f, 0x8b];
const CHUNK_BYTES = 256 * 1024;

/** What a gzipped file holds, or any other file as it is. */
export async function unzipped(source: ByteSource): Promise<ByteSource> {
  if (!(await isGzipped(source))) return source;
  const content = { open: () => gunzip(source) };
  if (await isGzipped(content)) throw new InputError('unreadable-file', 'The file is gzipped twice. Unzip it once.');
  return content;
}

async function isGzipped(source: ByteSource): Promise<boolean> {
  return startsWithBytes(await readFirstBlock(source), GZIP_SIGNATURE);
}

async function* gunzip(source: ByteSource): AsyncGenerator<Uint8Array> {
  const stream = createGunzip({ chunkSize: CHUNK_BYTES });
  // An error at either end comes out of the loop below.
  pipeline(Readable.from(readBlocks(source)), stream, () => {});
  let bytes = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      checkSize(bytes, stream.bytesWritten);
      yield chunk;
    }
  } catch (error) {
    const { code } = error as { code?: unknown };
    if (typeof code !== 'string' || !code.startsWith('Z_')) throw error;
    const problem = code === 'Z_BUF_ERROR' ? 'cut off' : 'damaged';
    throw new InputError('unreadable-file', `The gzipped file is ${problem}. Copy it or compress it again.`);
  }
}

function checkSize(bytes: number, zippedBytes: number): void {
  if (bytes > MAX_GUNZIPPED_BYTES) {
    throw new InputError('limit-exceeded', `The file unzips to over ${MAX_GUNZIPPED_BYTES / 1e9} GB. Split it.`);
  }
  if (bytes > FREELY_GUNZIPPED_BYTES && bytes > MAX_GZIP_RATIO * zippedBytes) {
    const message = `The file unzips to over ${MAX_GZIP_RATIO} times its size. If it is data, send it unzipped.`;
    throw new InputError('limit-exceeded', message);
  }
}
