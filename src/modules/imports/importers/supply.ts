import { list, save, type ListedRows, type ListedTable, type Listings } from '../../../platform/database/listings.js';
import type { Attributes } from '../../../science/formats/rows.js';
import type { ImportContext } from './import-context.js';

interface Supplied {
  line: number;
  attributes?: Attributes;
  /** Null for an empty cell. */
  columns?: Record<string, string | number | boolean | object | null>;
}

/** Gives listed rows the values of an import. A value that is there already, from elsewhere, is a conflict. */
export async function supply<Table extends ListedTable>(
  context: ImportContext,
  table: Table,
  pairs: [ListedRows[Table], Supplied][],
): Promise<void> {
  for (const [row, { line, attributes = {}, columns = {} }] of pairs) {
    const listings = row.listings as Listings;
    const merge = (part: 'attributes' | 'columns', stored: object, given: object): object => {
      const own = Object.entries(given).filter(([name, value]) => {
        const storedValue: unknown = Object.hasOwn(stored, name) ? stored[name as keyof object] : null;
        if (value === null || storedValue === null) return value !== null;
        const source = Object.keys(listings).find((id) => listings[id][part]?.includes(name));
        if (source || storedValue !== value) {
          const message = source
            ? `Import ${source} has given this already. Replace or delete that import.`
            : 'Another value was entered through the API. Make the two the same.';
          context.refuse('overlapping-import', { line, column: name, message });
        }
        return false;
      });
      listings[context.importId][part] = own.map(([name]) => name);
      return Object.fromEntries(own);
    };
    Object.assign(row, merge('columns', row, columns));
    if ('attributes' in row) {
      const stored = row.attributes as Attributes;
      row.attributes = { ...stored, ...merge('attributes', stored, attributes) };
    }
  }
  await save(
    context.tx,
    table,
    pairs.map(([row]) => row),
  );
}

/** Lists tasks or stimuli under an import, creating those that are new. */
export async function listByName<Table extends 'Task' | 'Stimulus'>(
  { tx, studyId, importId }: ImportContext,
  table: Table,
  names: Iterable<string>,
  source: string | null = importId,
): Promise<(name: string) => ListedRows[Table]> {
  const keys = [...new Set(names)].map((name) => ({ studyId, name }));
  const rows = await list<'Task' | 'Stimulus'>(tx, table, source, keys);
  const byName = new Map(rows.map((row) => [row.name, row]));
  return (name) => byName.get(name) as ListedRows[Table];
}
