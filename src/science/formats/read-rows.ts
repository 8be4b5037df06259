import { AttributeTypes } from './cells/attributes.js';
import { DecimalMarks } from './cells/decimal-marks.js';
import { RowReader } from './cells/row-reader.js';
import { Findings } from './findings.js';
import type { Binding } from './header/bind-columns.js';
import type { DecimalMark } from './mapping.js';
import { readBody } from './read-body.js';
import type { RowOf, TableKind } from './rows.js';
import type { Table } from './tables/table.js';

/**
 * Reads the rows below a header. Where a cell's meaning depends on later cells (an attribute's type, or a number like
 * `1,234`), the file is read once beforehand, rather than kept in memory.
 */
export async function* readRows<Kind extends TableKind>(
  table: Table<Kind>,
  binding: Binding,
  decimal: DecimalMark | undefined,
  findings: Findings,
): AsyncGenerator<RowOf[Kind][]> {
  const readRow = await table.start(binding, findings);
  const marks = new DecimalMarks(binding, decimal);
  const attributes = new AttributeTypes(binding.attributes, (table.isRoster && binding.options.attributes) || {});
  let hasSeenAll = false;
  const lookAhead = async (): Promise<void> => {
    // Its faults are dropped, since the reading proper meets them again.
    for await (const batch of readBody(binding, new Findings({ exhaustive: findings.isExhaustive }))) {
      marks.observe(batch);
      attributes.observe(batch);
    }
    hasSeenAll = true;
  };
  if (binding.attributes.length > 0) await lookAhead();
  attributes.settle(marks, findings);

  const reader = new RowReader(binding, findings);
  for await (const batch of readBody(binding, findings)) {
    if (!hasSeenAll) marks.observe(batch);
    if (!hasSeenAll && marks.isInDoubt) await lookAhead();
    reader.decimals = marks.byName();

    const rows: RowOf[Kind][] = [];
    for (const gridRow of batch) {
      reader.moveTo(gridRow);
      const row = readRow(reader, attributes);
      if (row && !reader.isFaulty) {
        if (Array.isArray(row)) rows.push(...row);
        else rows.push(row);
      }
      if (reader.isFaulty && findings.hasTooManyFaults) break;
    }
    if (rows.length > 0) yield rows;
  }
}
