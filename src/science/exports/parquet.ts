import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import type { Value } from '../values.js';
import { type Column, type ExportTable, valueAt } from './table.js';

const CELLS_PER_ROW_GROUP = 1_000_000;
const MIN_ROWS_PER_GROUP = 1_000;

const STORED_AS: Record<Column['type'], Partial<SchemaElement>> = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  number: { type: 'DOUBLE' },
  integer: { type: 'INT32' },
};

/** The file's metadata holds the columns' definitions, as JSON under the key `codebook`. */
export async function* toParquet(table: ExportTable): AsyncGenerator<Uint8Array> {
  const { name, columns } = table;
  const bytes = new ByteWriter();
  const parquet = new ParquetWriter({
    writer: bytes,
    schema: [
      { name: 'root', num_children: columns.length },
      ...columns.map(({ name, type }) => ({ name, repetition_type: 'OPTIONAL' as const, ...STORED_AS[type] })),
    ],
    kvMetadata: [{ key: 'codebook', value: JSON.stringify({ name, columns }) }],
  });

  for await (const group of rowGroupsOf(table)) {
    const columnData = columns.map(({ name }, index) => ({ name, data: group[index] }));
    await parquet.write({ columnData, rowGroupSize: group[0].length });
    yield drain(bytes);
  }
  await parquet.finish();
  yield drain(bytes);
}

/** The rows in groups of one size, whatever the size of the batches. */
async function* rowGroupsOf({ columns, batches }: ExportTable): AsyncGenerator<Value[][]> {
  const groupRows = Math.max(MIN_ROWS_PER_GROUP, Math.floor(CELLS_PER_ROW_GROUP / columns.length));
  let group = columns.map((): Value[] => []);
  for await (const { rows, cells } of batches) {
    for (let row = 0; row < rows; row++) {
      for (let index = 0; index < columns.length; index++) {
        const value = valueAt(cells[index], row);
        group[index].push(typeof value === 'number' && columns[index].type === 'text' ? String(value) : value);
      }
      if (group[0].length < groupRows) continue;
      yield group;
      group = columns.map(() => []);
    }
  }
  if (group[0].length > 0) yield group;
}

/** The writer counts its place in the file apart from its place in the buffer, which may so be used again. */
function drain(bytes: ByteWriter): Uint8Array {
  const written = bytes.getBytes().slice();
  bytes.index = 0;
  return written;
}
