import type { ByteSource } from './byte-source.js';
import type { Grid } from './files/format.js';
import { openGrids } from './files/registry.js';
import { describeWarning, Findings } from './findings.js';
import { bindColumns } from './header/bind-columns.js';
import { findHeader } from './header/find-header.js';
import { unknownTable } from './header/missing-columns.js';
import { requireKnownKeys, toWishes } from './header/wishes.js';
import type { TableMapping } from './mapping.js';
import { readRows } from './read-rows.js';
import type { RowOf, TableKind } from './rows.js';
import { inspectSurvey, recogniseSurvey } from './surveys/inspect-survey.js';
import { SURVEY_KINDS, type SurveyKind } from './surveys/kinds.js';
import { TABLES } from './tables/registry.js';
import type { AnyTable } from './tables/table.js';

/** A study may supply these from the file's name. */
const SUPPLIED_ELSEWHERE = ['participant', 'task'];
/** One column is enough to fit these, so a file is only taken for one if no code in it repeats. */
const KEYS: Partial<Record<TableKind, string[]>> = {
  participants: ['participant'],
  tasks: ['task'],
  stimuli: ['stimulus'],
  recordings: ['participant', 'task', 'attempt'],
};

export interface Inspection {
  format: string;
  holds: TableKind | SurveyKind;
  rows: number;
  samples: number;
  fixations: number;
  events: number;
  warnings: string[];
}

export type InspectMapping = Omit<TableMapping, 'holds'> & { holds?: TableKind | SurveyKind };

/** Says what a file holds and how much, botched fixations included. It refuses the faults that an import would. */
export async function inspect(source: ByteSource, mapping: InspectMapping = {}): Promise<Inspection> {
  const grids = await openGrids(source, mapping);
  const holds = mapping.holds ?? recogniseSurvey(grids);
  if (!isSurveyKind(holds)) return inspectTable(grids, { ...mapping, holds });
  const findings = new Findings();
  const { format, rows } = await inspectSurvey(grids, holds, mapping, findings);
  findings.throwIfFaulty();
  const warnings = findings.warnings().map(describeWarning);
  return { format, holds, rows, samples: 0, fixations: 0, events: 0, warnings };
}

function isSurveyKind(holds: string | undefined): holds is SurveyKind {
  return SURVEY_KINDS.some((kind) => kind === holds);
}

async function inspectTable(grids: Grid[], mapping: Partial<TableMapping>): Promise<Inspection> {
  const wishes = toWishes(mapping);
  const tables = (mapping.holds ? [TABLES[mapping.holds]] : Object.values(TABLES)).map(withoutRecordingColumns);
  const match = findHeader(grids, tables, wishes);
  const { table, header } = match;
  requireKnownKeys(wishes, table);
  for (const name of SUPPLIED_ELSEWHERE) {
    const isLacking = name in table.columns && !match.indices.has(name) && !wishes.constants.has(name);
    if (isLacking) wishes.constants.set(name, 'unknown');
  }

  const findings = new Findings();
  const isRepeated = watchForRepeats(mapping.holds ? undefined : KEYS[table.kind]);
  let rows = 0;
  for await (const batch of readRows(table, bindColumns(match, wishes, findings), mapping.decimal, findings)) {
    const repeated = batch.find(isRepeated);
    if (repeated) throw unknownTable(match, tables, `As ${table.kind}, line ${repeated.line} would be a duplicate.`);
    rows += batch.length;
  }
  const isWrongGuess = !mapping.holds && rows === 0 && findings.hasTooManyFaults;
  if (isWrongGuess) throw unknownTable(match, tables, `As ${table.kind}, no row would be valid.`);
  findings.throwIfFaulty();
  return {
    format: header.grid.format,
    holds: table.kind,
    rows,
    samples: 0,
    fixations: table.kind === 'fixations' ? rows : 0,
    events: table.kind === 'events' ? rows : 0,
    warnings: findings.warnings().map(describeWarning),
  };
}

function withoutRecordingColumns(table: AnyTable): AnyTable {
  if (table.kind in KEYS) return table;
  return { ...table, required: table.required.filter((name) => !SUPPLIED_ELSEWHERE.includes(name)) };
}

function watchForRepeats(names: string[] | undefined): (row: RowOf[TableKind]) => boolean {
  if (!names) return () => false;
  const seen = new Set<string>();
  return (row) => seen.size === seen.add(JSON.stringify(row, names)).size;
}
