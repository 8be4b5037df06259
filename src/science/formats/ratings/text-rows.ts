import { toCode } from '../cells/cell.js';
import type { Findings } from '../findings.js';
import type { Binding } from '../header/bind-columns.js';
import type { Header } from '../header/header.js';
import { readBody } from '../read-body.js';
import { wideLabels } from '../tables/wide-labels.js';

export interface TextRow {
  line: number;
  /** Trimmed, and one for each of the header's columns. */
  texts: string[];
}

/** The whole body, since the shape of a table and the spelling of its values depend on all of it. */
export async function readTextRows(header: Header, findings: Findings): Promise<TextRow[]> {
  const binding: Binding = {
    table: { ...wideLabels, warnsOfUnnamedColumns: false },
    header,
    columns: new Map(header.titles.map((name, index) => [`${index}`, { name }])),
    attributes: [],
    constrained: [],
    options: {},
  };
  const rows: TextRow[] = [];
  for await (const batch of readBody(binding, findings)) {
    for (const { line, cells } of batch) rows.push({ line, texts: header.titles.map((_, at) => toCode(cells[at])) });
  }
  return rows;
}
