import type { AnyTable, ColumnType } from '../tables/table.js';
import type { Header } from './header.js';
import type { Wishes } from './wishes.js';

/** How a header fits a table. */
export interface Match {
  table: AnyTable;
  header: Header;
  /** For each of the table's own columns that was found, and each mapped attribute. More than one is a duplicate. */
  indices: Map<string, number[]>;
  /** What is needed or mapped, and not there. */
  missing: string[];
}

export function matchHeader(header: Header, table: AnyTable, wishes: Wishes): Match {
  const types = new Map<string, ColumnType>(Object.entries(table.columns));
  const indices = new Map<string, number[]>();
  const missing: string[] = [];

  for (const [name, title] of wishes.columns) {
    if (!types.has(name) && !table.hasAttributes) continue;
    const found = header.indicesOf(title);
    if (found.length > 0) indices.set(name, found);
    else missing.push(name);
  }

  const mapped = new Set([...indices.values()].flat());
  for (const [name, type] of types) {
    if (wishes.columns.has(name)) continue;
    // One column can be both a stimulus and its url, but one mapped to `duration` is not also the `end`.
    const found = header.indicesOfOurs(name, type).filter((index) => type === 'text' || !mapped.has(index));
    if (found.length > 0) indices.set(name, found);
  }

  const isAbsent = (name: string): boolean =>
    !indices.has(name) && !wishes.columns.has(name) && !wishes.constants.has(name);
  missing.push(...table.required.filter(isAbsent));
  const lacking = table.requiredOneOf?.map((names) => names.filter(isAbsent));
  if (lacking) missing.push(...nearestGroup(table.requiredOneOf ?? [], lacking));
  return { table, header, indices, missing };
}

/** What the group that is nearest to whole lacks. */
function nearestGroup(groups: string[][], lacking: string[][]): string[] {
  const shares = lacking.map((names, index) => names.length / groups[index].length);
  return lacking[shares.indexOf(Math.min(...shares))];
}
