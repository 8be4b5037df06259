import { v7 as uuid } from 'uuid';
import { insertNew } from '../../../platform/database/bulk.js';
import { inBatches } from '../../../science/collections.js';
import type { ImportContext } from './import-context.js';
import { listByName } from './supply.js';

const BATCH_ROWS = 5000;

export async function importAois(context: ImportContext): Promise<number> {
  const { tx, importId } = context;
  const rows = await context.readUnique('aois', (row) => [row.stimulus, row.aoi]);
  const stimulusNamed = await listByName(
    context,
    'Stimulus',
    rows.map((row) => row.stimulus),
  );
  for (const batch of inBatches(rows, BATCH_ROWS)) {
    const aois = batch.map((row) => ({
      ...row,
      id: uuid(),
      stimulusId: stimulusNamed(row.stimulus).id,
      importId,
      name: row.aoi,
      line: row.textLine,
    }));
    const stored = await insertNew(tx, 'Aoi', aois);
    batch.forEach(({ line, aoi, stimulus }, index) => {
      if (stored.has(aois[index].id)) return;
      const message = `Stimulus "${stimulus}" already has this AOI. Replace or delete the import that gave it.`;
      context.refuse('overlapping-import', { line, value: aoi, message });
    });
  }
  return rows.length;
}
