import { createReadStream, statSync } from 'node:fs';
import { inspect as inspectBytes, type Inspection, type InspectMapping } from '../science/formats/inspect.js';
import { counted } from '../science/formats/wording.js';
import { about } from './describe-failure.js';

export interface InspectOptions extends Partial<Pick<InspectMapping, 'holds' | 'decimal' | 'encoding' | 'sheet'>> {
  json?: boolean;
  column?: string[];
}

export function inspectFile(path: string, mapping: InspectMapping): Promise<Inspection> {
  if (!statSync(path).isFile()) throw new Error(`${path} is not a file.`);
  return about(path, () => inspectBytes({ open: () => createReadStream(path) }, mapping));
}

export async function inspect(path: string, { json, column = [], ...mapping }: InspectOptions): Promise<void> {
  const columns = column.map((pair) => {
    const [, ours, theirs] = /^(.+?)=(.+)$/.exec(pair) ?? [];
    if (!theirs) throw new Error(`--column takes OURS=THEIRS, as in task=passage, and not "${pair}".`);
    return [ours, theirs] as const;
  });
  const inspection = await inspectFile(path, { ...mapping, columns: Object.fromEntries(columns) });
  if (json) return console.log(JSON.stringify(inspection, null, 2));
  console.log(`A table of ${inspection.holds} (${inspection.format}), with ${counted(inspection.rows, 'row')}.`);
  for (const warning of inspection.warnings) console.log(`Warning: ${warning}`);
}
