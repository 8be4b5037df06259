const END_OF_DIRECTORY = Buffer.from([0x50, 0x4b, 0x05, 0x06]);
const ZIP64_LOCATOR = 0x07064b50;
const ZIP64_FIELD = 1;
const SEE_ZIP64_FIELD = 0xffffffff;

export interface ZipEntry {
  name: string;
  isDeflated: boolean;
  unzippedBytes: number;
  crc32: number;
  stored: Buffer;
}

/** Walks a zip file's central directory (PKWARE APPNOTE, section 4.3). Throws a RangeError where it is damaged. */
export function* listZipEntries(zip: Buffer): Generator<ZipEntry> {
  let { count, at } = locateDirectory(zip);
  for (; count > 0; count--) {
    const extraAt = at + 46 + zip.readUInt16LE(at + 28);
    const extra = zip.subarray(extraAt, extraAt + zip.readUInt16LE(at + 30));
    const wide = readZip64Values(extra);
    const [unzippedBytes, storedBytes, headerAt] = [24, 20, 42]
      .map((offset) => zip.readUInt32LE(at + offset))
      .map((value) => (value === SEE_ZIP64_FIELD ? (wide.shift() ?? value) : value));
    const dataAt = headerAt + 30 + zip.readUInt16LE(headerAt + 26) + zip.readUInt16LE(headerAt + 28);
    yield {
      name: zip.toString('utf8', at + 46, extraAt),
      isDeflated: zip.readUInt16LE(at + 10) !== 0,
      unzippedBytes,
      crc32: zip.readUInt32LE(at + 16),
      stored: zip.subarray(dataAt, dataAt + storedBytes),
    };
    at = extraAt + extra.length + zip.readUInt16LE(at + 32);
  }
}

function locateDirectory(zip: Buffer): { count: number; at: number } {
  const endAt = zip.lastIndexOf(END_OF_DIRECTORY, -22);
  if (zip.readUInt32LE(endAt - 20) !== ZIP64_LOCATOR) {
    return { count: zip.readUInt16LE(endAt + 8), at: zip.readUInt32LE(endAt + 16) };
  }
  const zip64EndAt = Number(zip.readBigUInt64LE(endAt - 12));
  return { count: zip.readUInt32LE(zip64EndAt + 32), at: Number(zip.readBigUInt64LE(zip64EndAt + 48)) };
}

function readZip64Values(extra: Buffer): number[] {
  for (let at = 0; at + 4 < extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== ZIP64_FIELD) continue;
    const length = Math.floor(extra.readUInt16LE(at + 2) / 8);
    return Array.from({ length }, (_, index) => Number(extra.readBigUInt64LE(at + 4 + 8 * index)));
  }
  return [];
}
