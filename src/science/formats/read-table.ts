import type { ByteSource } from './byte-source.js';
import type { Findings } from './findings.js';
import type { TableMapping } from './mapping.js';
import type { RowOf, TableKind } from './rows.js';

export type { ByteSource, TableMapping };

export declare function readTable<Kind extends TableKind>(
  source: ByteSource,
  mapping: TableMapping & { holds: Kind },
  findings: Findings,
): AsyncGenerator<RowOf[Kind][]>;
