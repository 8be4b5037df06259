/** A file's bytes. It is opened several times, and a reading may be abandoned part of the way. */
export interface ByteSource {
  open(): AsyncIterable<Uint8Array>;
}

const BLOCK_BYTES = 64 * 1024;

/** The bytes cut at fixed offsets, so that nothing downstream can depend on how the source happened to cut them. */
export async function* readBlocks(source: ByteSource): AsyncGenerator<Uint8Array> {
  let block = new Uint8Array(BLOCK_BYTES);
  let filled = 0;
  for await (const chunk of source.open()) {
    for (let offset = 0; offset < chunk.length;) {
      const part = chunk.subarray(offset, offset + BLOCK_BYTES - filled);
      block.set(part, filled);
      filled += part.length;
      offset += part.length;
      if (filled < BLOCK_BYTES) continue;
      yield block;
      block = new Uint8Array(BLOCK_BYTES);
      filled = 0;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

export async function readFirstBlock(source: ByteSource): Promise<Uint8Array> {
  for await (const block of readBlocks(source)) return block;
  return new Uint8Array();
}

export function startsWithBytes(bytes: Uint8Array, signature: readonly number[]): boolean {
  return signature.every((byte, index) => bytes[index] === byte);
}
