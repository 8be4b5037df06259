import type { ByteSource } from './byte-source.js';
import type { Grid } from './files/format.js';
import { openGrids } from './files/registry.js';
import { inFormat } from './files/vips.js';
import { describeWarning, Findings } from './findings.js';
import { bindColumns } from './header/bind-columns.js';
import { findHeader } from './header/find-header.js';
import { unknownTable } from './header/missing-columns.js';
import { requireKnownKeys, toWishes } from './header/wishes.js';
import type { TableMapping } from './mapping.js';
import { readRows } from './read-rows.js';
import type { RowOf, TableKind } from './rows.js';
import { STREAM_KINDS, type StreamMapping } from './stream-batch.js';
import { type Contents, inspectExport } from './streams/inspect-export.js';
import { tablesOf, withOptional } from './streams/plain-table.js';
import { SURVEY_KINDS, type SurveyKind } from './surveys/kinds.js';
import { chooseTable } from './tables/choose-table.js';
import { TABLES } from './tables/registry.js';
import type { AnyTable } from './tables/table.js';
import { type Export, recognise, withNearestFormats } from './trackers/recognise.js';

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
  holds: TableKind | SurveyKind | 'gaze';
  /** For a tracker's export, its samples, fixations and events together. */
  rows: number;
  samples: number;
  fixations: number;
  events: number;
  warnings: string[];
  /** Only for a tracker's export. */
  contents?: Contents;
}

type Counts = Omit<Inspection, 'warnings'>;

export interface InspectMapping extends Omit<TableMapping, 'holds'>, Pick<StreamMapping, 'sidecar'> {
  holds?: Inspection['holds'];
  fileName?: string;
}

/** Says what a file holds and how much, botched fixations included. It refuses the faults that an import would. */
export async function inspect(source: ByteSource, mapping: InspectMapping = {}): Promise<Inspection> {
  const { format, fileName = '' } = mapping;
  const mayBeExport = format !== 'vips' && STREAM_KINDS.some((kind) => kind === (mapping.holds ?? 'gaze'));
  const found = await (mayBeExport ? recognise(source, mapping, { fileName }) : openGrids(source, mapping));
  const findings = new Findings();
  const counts = await (Array.isArray(found) ? countTable(found, mapping, findings) : countExport(found, findings));
  findings.throwIfFaulty();
  const { contents, ...rest } = counts;
  return { ...rest, warnings: findings.warnings().map(describeWarning), ...(contents && { contents }) };
}

async function countExport(found: Export, findings: Findings): Promise<Counts> {
  const counts = await inspectExport(found, findings);
  return {
    format: found.format.name,
    holds: found.format.isBrowserLog ? 'events' : 'gaze',
    rows: counts.samples + counts.fixations + counts.events,
    ...counts,
  };
}

async function countTable(grids: Grid[], mapping: InspectMapping, findings: Findings): Promise<Counts> {
  // Loaded late, so that a tracker's export does not wait for it.
  const { inspectSurvey, recogniseSurvey } = await import('./surveys/inspect-survey.js');
  const holds = mapping.holds ?? (mapping.format === undefined ? recogniseSurvey(grids) : undefined);
  if (isSurveyKind(holds)) {
    const { format, rows } = await inspectSurvey(grids, holds, mapping, findings);
    return { format, holds, rows, samples: 0, fixations: 0, events: 0 };
  }
  const tableMapping = { ...mapping, holds: holds === 'gaze' ? undefined : holds };
  const tables =
    holds === 'gaze'
      ? tablesOf(holds)
      : holds
        ? [chooseTable(holds, grids, toWishes(tableMapping))]
        : Object.values(TABLES);
  try {
    return await countRows(inFormat(grids, tableMapping), tables.map(withoutRecordingColumns), tableMapping, findings);
  } catch (error) {
    throw tableMapping.holds ? error : withNearestFormats(error, grids);
  }
}

function isSurveyKind(holds: string | undefined): holds is SurveyKind {
  return SURVEY_KINDS.some((kind) => kind === holds);
}

async function countRows(
  grids: Grid[],
  tables: AnyTable[],
  mapping: Partial<TableMapping>,
  findings: Findings,
): Promise<Counts> {
  const wishes = toWishes(mapping);
  const isVips = grids[0]?.format === 'vips';
  if (isVips && !wishes.constants.has('stimulus')) wishes.constants.set('stimulus', 'unknown');
  const match = findHeader(grids, tables, wishes);
  const { table, header } = match;
  requireKnownKeys(wishes, table);
  for (const name of SUPPLIED_ELSEWHERE) {
    const isLacking = name in table.columns && !match.indices.has(name) && !wishes.constants.has(name);
    if (isLacking) wishes.constants.set(name, 'unknown');
  }

  const isRepeated = watchForRepeats(mapping.holds ? undefined : KEYS[table.kind]);
  let rows = 0;
  for await (const batch of readRows(table, bindColumns(match, wishes, findings), mapping.decimal, findings)) {
    const repeated = batch.find(isRepeated);
    if (repeated) throw unknownTable(match, tables, `As ${table.kind}, line ${repeated.line} would be a duplicate.`);
    rows += batch.length;
  }
  const isWrongGuess = !mapping.holds && rows === 0 && findings.hasTooManyFaults;
  if (isWrongGuess) throw unknownTable(match, tables, `As ${table.kind}, no row would be valid.`);
  return {
    format: header.grid.format,
    holds: table.kind,
    rows,
    samples: table.kind === 'samples' ? rows : 0,
    fixations: table.kind === 'fixations' ? rows : 0,
    events: table.kind === 'events' ? rows : 0,
  };
}

function withoutRecordingColumns(table: AnyTable): AnyTable {
  return table.kind in KEYS ? table : withOptional(table, SUPPLIED_ELSEWHERE);
}

function watchForRepeats(names: string[] | undefined): (row: RowOf[TableKind]) => boolean {
  if (!names) return () => false;
  const seen = new Set<string>();
  return (row) => seen.size === seen.add(JSON.stringify(row, names)).size;
}
