import { describe, expect, it } from '@jest/globals';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { toParquet } from './parquet.js';
import { bytesOf, column, tableOf } from './spec-support.js';
import type { ColumnBatch, ExportTable } from './table.js';

const COLUMNS = [column('code', 'text'), column('gaze.meanMs', 'number', { unit: 'ms' }), column('n', 'integer')];

async function fileOf(table: ExportTable): Promise<ArrayBuffer> {
  return new Uint8Array(await bytesOf(toParquet(table))).buffer;
}

describe('toParquet', () => {
  it('keeps each type, and missing values as null', async () => {
    const batches = [
      { rows: 2, cells: ['01', Float64Array.of(0.1, NaN), Float64Array.of(NaN, 3)] },
      { rows: 3, cells: [['=é😀', 7, null], null, -4] },
    ];
    expect(await parquetReadObjects({ file: await fileOf({ name: 't', columns: COLUMNS, batches }) })).toEqual([
      { code: '01', 'gaze.meanMs': 0.1, n: null },
      { code: '01', 'gaze.meanMs': null, n: 3 },
      { code: '=é😀', 'gaze.meanMs': null, n: -4 },
      { code: '7', 'gaze.meanMs': null, n: -4 },
      { code: null, 'gaze.meanMs': null, n: -4 },
    ]);
  });

  it('has its columns and its codebook even with no rows', async () => {
    const { num_rows, schema, key_value_metadata } = parquetMetadata(await fileOf(tableOf(COLUMNS, [])));
    expect(num_rows).toBe(0n);
    expect(schema.slice(1).map(({ type }) => type)).toEqual(['BYTE_ARRAY', 'DOUBLE', 'INT32']);
    const codebook = key_value_metadata?.find(({ key }) => key === 'codebook')?.value;
    expect(JSON.parse(codebook ?? '')).toEqual({ name: 'things', columns: COLUMNS });
  });

  it('gathers tiny batches into large row groups, and gives each out before it reads on', async () => {
    const columns = Array.from({ length: 500 }, (_, index) => column(`c${index}`, 'integer'));
    let rowsRead = 0;
    function* batches(): Generator<ColumnBatch> {
      for (rowsRead = 1; rowsRead <= 2_500; rowsRead++) yield { rows: 1, cells: columns.map(() => rowsRead) };
    }
    const pieces = toParquet({ name: 't', columns, batches: batches() });
    const { value: first } = await pieces.next();
    expect(rowsRead).toBe(2_000);

    const file = new Uint8Array(Buffer.concat([first, await bytesOf(pieces)])).buffer;
    expect(parquetMetadata(file).row_groups.map(({ num_rows }) => num_rows)).toEqual([2_000n, 500n]);
    const rows = await parquetReadObjects({ file, columns: ['c499'] });
    expect(rows.map(({ c499 }) => c499)).toEqual(Array.from({ length: 2_500 }, (_, index) => index + 1));
  }, 60_000);
});
