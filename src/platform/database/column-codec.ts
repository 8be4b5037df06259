import { deflateSync, inflateSync } from 'node:zlib';

/** Stored beside each chunk. A change of layout takes a new number, and keeps a reader for the old one. */
export const CHUNK_FORMAT_VERSION = 1;

export type ColumnTypes<Row> = { [Name in keyof Row]-?: NonNullable<Row[Name]> extends number ? 'number' : 'text' };

interface Header {
  rowCount: number;
  /** A text column holds positions in its dictionary. */
  columns: { name: string; dictionary?: string[] }[];
}

const LENGTH_BYTES = 4;
const DOUBLE_BYTES = 8;

/**
 * Deflates: the length of a JSON header, the header, and each column as little-endian doubles with NaN for null.
 * A column's bytes are grouped by their place in the double, which makes near numbers compress several times better.
 */
export function encodeColumns<Row>(types: ColumnTypes<Row>, rows: readonly Row[]): Uint8Array<ArrayBuffer> {
  const header: Header = { rowCount: rows.length, columns: [] };
  const bodies = (Object.keys(types) as (keyof Row & string)[]).map((name) => {
    const cells = rows.map((row) => row[name] as number | string | null);
    if (types[name] === 'number') {
      header.columns.push({ name });
      return shuffle(cells as (number | null)[]);
    }
    const dictionary = [...new Set(cells)].filter((cell) => typeof cell === 'string');
    const positions = new Map<unknown, number>(dictionary.map((text, position) => [text, position]));
    header.columns.push({ name, dictionary });
    return shuffle(cells.map((cell) => positions.get(cell) ?? null));
  });
  const headerBytes = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(headerBytes.length);
  return deflateSync(Buffer.concat([length, headerBytes, ...bodies]));
}

export function decodeColumns<Row>({ formatVersion, data }: { formatVersion: number; data: Uint8Array }): Row[] {
  if (formatVersion !== CHUNK_FORMAT_VERSION) throw new Error(`Chunk format ${formatVersion} is not known.`);
  const bytes = inflateSync(data);
  const bodyStart = LENGTH_BYTES + bytes.readUInt32LE();
  const { rowCount, columns } = JSON.parse(bytes.toString('utf8', LENGTH_BYTES, bodyStart)) as Header;
  const rows = Array.from({ length: rowCount }, (): Record<string, unknown> => ({}));
  columns.forEach(({ name, dictionary }, position) => {
    const doubles = unshuffle(bytes.subarray(bodyStart + position * rowCount * DOUBLE_BYTES), rowCount);
    rows.forEach((row, index) => {
      const cell = doubles.getFloat64(index * DOUBLE_BYTES, true);
      row[name] = Number.isNaN(cell) ? null : dictionary ? dictionary[cell] : cell;
    });
  });
  return rows as Row[];
}

function shuffle(cells: (number | null)[]): Uint8Array {
  const shuffled = new Uint8Array(cells.length * DOUBLE_BYTES);
  const double = new DataView(new ArrayBuffer(DOUBLE_BYTES));
  cells.forEach((cell, index) => {
    double.setFloat64(0, cell ?? NaN, true);
    for (let byte = 0; byte < DOUBLE_BYTES; byte++) shuffled[byte * cells.length + index] = double.getUint8(byte);
  });
  return shuffled;
}

function unshuffle(shuffled: Uint8Array, count: number): DataView {
  const doubles = new Uint8Array(count * DOUBLE_BYTES);
  for (let byte = 0; byte < DOUBLE_BYTES; byte++) {
    for (let index = 0; index < count; index++) doubles[index * DOUBLE_BYTES + byte] = shuffled[byte * count + index];
  }
  return new DataView(doubles.buffer);
}
