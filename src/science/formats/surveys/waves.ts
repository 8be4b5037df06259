import { InputError } from '../../input-error.js';
import { checkWave } from '../../questionnaires/scores.js';
import { isMissing } from '../cells/cell.js';
import type { GridRow } from '../files/format.js';
import type { Findings } from '../findings.js';
import { type Sheet, textAt } from './sheet.js';
import type { SurveyMapping, SurveyRow } from './survey.js';
import type { Column } from './tools/tool.js';

/** Reads a row's wave, or reports why it cannot be one. A repeated form is told apart within its wave. */
export function waveReader(
  sheet: Sheet,
  column: Column | undefined,
  stated: string | undefined,
  findings: Findings,
): (row: GridRow) => string | undefined {
  const fixed = stated ? checkWave(stated) : undefined;
  return (row) => {
    const { event = '', repeat = '' } = sheet.waveOf?.(row) ?? {};
    const cell = column ? textAt(row, column) : '';
    const own = isMissing(cell) ? event : cell;
    const wave = [fixed ?? own, repeat].filter(Boolean).join('_');
    try {
      return wave && checkWave(wave);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      findings.fault({ line: row.line, ...(column && { column: column.header }), message: error.message });
      return undefined;
    }
  };
}

/** One row for each participant and wave, in file order. */
export function settleDuplicates(
  rows: SurveyRow[],
  keep: SurveyMapping['duplicates'],
  findings: Findings,
): SurveyRow[] {
  const kept = new Map<string, SurveyRow>();
  for (const row of rows) {
    const key = `${row.participant}\n${row.wave}`;
    const earlier = kept.get(key);
    if (!earlier || keep === 'last') kept.set(key, row);
    if (!earlier) continue;
    if (keep) {
      const other = keep === 'first' ? 'an earlier' : 'a later';
      findings.warn(
        `A row was left out for ${other} one with the same participant and wave.`,
        (keep === 'first' ? row : earlier).line,
      );
    } else {
      const message = `Lines ${earlier.line} and ${row.line} have the same participant and wave. Set \`duplicates: first\` or \`duplicates: last\` to keep one.`;
      findings.fault({ line: row.line, message });
    }
  }
  return [...kept.values()].sort((a, b) => a.line - b.line);
}
