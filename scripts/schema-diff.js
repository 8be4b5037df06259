// Compares prisma/migrations with schema.prisma, using Prisma's WASM engine so that nothing is downloaded.
// With no argument, exits 1 on drift. With a name, writes the difference as a new migration.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { startThrowAwayCluster } from '../dist/platform/cluster/cluster.js';
import { migrate } from '../dist/platform/database/migrate.js';

async function loadEngine() {
  globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };
  const wasm = readFileSync(new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm')));
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': glue });
  glue.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
}

// adapter-pg rejects the catalogue's "char" columns, so they are passed as text and relabelled.
async function catalogueAdapter(pool) {
  const { CHAR, TEXT } = pg.types.builtins;
  const query = pool.query.bind(pool);
  let charColumns;
  pool.query = async (...args) => {
    const result = await query(...args);
    charColumns = result.fields.flatMap((field, index) => (field.dataTypeID === CHAR ? [index] : []));
    for (const index of charColumns) result.fields[index].dataTypeID = TEXT;
    return result;
  };
  const factory = new PrismaPg(pool);
  const connection = await factory.connect();
  const queryRaw = connection.queryRaw.bind(connection);
  connection.queryRaw = async (sql) => {
    const result = await queryRaw(sql);
    for (const index of charColumns) result.columnTypes[index] = ColumnTypeEnum.Character;
    return result;
  };
  factory.connect = async () => connection;
  return bindMigrationAwareSqlAdapterFactory(factory);
}

const name = process.argv[2];
const cluster = await startThrowAwayCluster(process.env.POSTGRES_BIN);
const pool = new pg.Pool({ connectionString: cluster.url });
try {
  await Promise.all([loadEngine(), migrate(cluster.url)]);
  const files = [{ path: 'schema.prisma', content: readFileSync('prisma/schema.prisma', 'utf8') }];
  const datamodels = files.map((file) => [file.path, file.content]);
  const engine = await glue.SchemaEngine.new({ datamodels }, () => {}, await catalogueAdapter(pool));
  const { exitCode: drifted, stdout: sql } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  if (!drifted) {
    console.log('The migrations match the schema.');
  } else if (name) {
    const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}_${name}`;
    mkdirSync(folder);
    writeFileSync(`${folder}/migration.sql`, sql);
    console.log(`Wrote ${folder}`);
  } else {
    console.error(`${sql}\nThe migrations lack the above. Run: npm run db:diff -- NAME`);
    process.exitCode = 1;
  }
} finally {
  await pool.end();
  cluster.stop();
}
