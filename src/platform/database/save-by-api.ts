import type { Attributes } from '../../science/formats/rows.js';
import { canonicalName } from '../../science/names.js';
import type { Transaction } from './database.js';
import { list, save, type ListedRows, type ListedTable, type Listings } from './listings.js';

/** Null removes an attribute. */
export type AttributeChanges = Record<string, string | number | null>;

interface Changes<Row> {
  /** An undefined column stays as it is. */
  columns?: Partial<Row>;
  attributes?: AttributeChanges;
}

/**
 * Creates or changes a listed row for a caller of the API. A changed value no longer belongs to the import that
 * supplied it, so deleting or replacing that import never undoes the correction.
 */
export async function saveByApi<Table extends ListedTable>(
  tx: Transaction,
  table: Table,
  key: Partial<ListedRows[Table]> & { studyId: string },
  changes: Changes<ListedRows[Table]> = {},
): Promise<ListedRows[Table]> {
  const [row] = await list(tx, table, 'api', [key]);
  const columns = new Map(Object.entries(changes.columns ?? {}).filter(([, value]) => value !== undefined));
  const attributes = new Map(
    Object.entries(changes.attributes ?? {}).map(([name, value]) => [canonicalName(name), value]),
  );

  for (const listing of Object.values(row.listings as Listings)) {
    listing.columns &&= listing.columns.filter((name) => !columns.has(name));
    listing.attributes &&= listing.attributes.filter((name) => !attributes.has(name));
  }
  Object.assign(row, Object.fromEntries(columns));
  if ('attributes' in row) {
    const merged = new Map([...Object.entries(row.attributes as Attributes), ...attributes]);
    row.attributes = Object.fromEntries([...merged].filter(([, value]) => value !== null && value !== ''));
  }
  await save(tx, table, [row]);
  return row;
}
