import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeSamples } from '../../src/modules/recordings/sample-chunks.js';
import { decodeColumns } from '../../src/platform/database/column-codec.js';
import { sql } from './api.js';

/** Every row of every table, the queue's included, by table. */
export async function everyRow(url) {
  const tables = await sql(
    `SELECT table_name AS name, format('%I.%I', table_schema, table_name) AS path FROM information_schema.tables
     WHERE table_type = 'BASE TABLE' AND table_schema NOT IN ('pg_catalog', 'information_schema')`,
    [],
    url,
  );
  const rowsByTable = {};
  for (const { name, path } of tables) rowsByTable[name] = await sql(`SELECT * FROM ${path}`, [], url);
  return rowsByTable;
}

/** A row as text, with its chunk decoded and all that is sealed opened. Bytes that are neither fail the test. */
async function readable(table, row, vault) {
  const cells = Object.entries(row).map(([column, cell]) => {
    if (!Buffer.isBuffer(cell)) return cell;
    if (row.stream === 'video') return vault.openBytes(row.id, cell).toString();
    if (row.stream === 'samples') return decodeSamples(row);
    if (table === 'Chunk' || table === 'Detection') return decodeColumns(row);
    if (column === 'addressKey') return cell.toString('latin1');
    return vault.openBytes(row.participantId ?? row.uploadId ?? row.id, cell).toString();
  });
  return JSON.stringify(await Promise.all(cells));
}

/** For each marker that is in some table, the names of those tables. */
export async function tablesWith(markers, url, vault) {
  const texts = [];
  for (const [table, rows] of Object.entries(await everyRow(url))) {
    for (const row of rows) texts.push([table, await readable(table, row, vault)]);
  }
  return placesOf(markers, texts);
}

/** For each marker that is in some file under this folder, those files. */
export function filesWith(markers, folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return placesOf(
    markers,
    files.map(({ parentPath, name }) => join(parentPath, name)).map((path) => [path, readUnlessGone(path)]),
  );
}

export function placesOf(markers, contents) {
  const found = Object.entries(markers).map(([kind, marker]) => [
    kind,
    [...new Set(contents.filter(([, content]) => content.includes(marker)).map(([place]) => place))],
  ]);
  return Object.fromEntries(found.filter(([, places]) => places.length > 0));
}

/** A running PostgreSQL deletes files of its own at any time. */
function readUnlessGone(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    if (error.code === 'ENOENT') return '';
    throw error;
  }
}
