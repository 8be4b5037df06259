import type { ByteSource } from './byte-source.js';
import type { TableMapping } from './mapping.js';
import type { TableKind } from './rows.js';

export interface Inspection {
  format: string;
  holds: TableKind;
  rows: number;
  samples: number;
  fixations: number;
  events: number;
  warnings: string[];
}

export declare function inspect(source: ByteSource, mapping?: Partial<TableMapping>): Promise<Inspection>;
