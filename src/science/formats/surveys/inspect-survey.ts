import type { Grid } from '../files/format.js';
import type { Findings } from '../findings.js';
import { chooseColumns } from './choose-columns.js';
import type { SurveyKind } from './kinds.js';
import { openSurvey } from './open-survey.js';
import { describeMissingCodes } from './participants.js';
import { readAnswers } from './read-answers.js';
import { findDictionary, readFields } from './read-dictionary.js';
import { recogniseExport } from './sheet.js';
import type { SurveyMapping } from './survey.js';

export function recogniseSurvey(grids: Grid[]): SurveyKind | undefined {
  return findDictionary(grids) ? 'questionnaire' : recogniseExport(grids) && 'responses';
}

/** Counts every response or field, also those that an import would leave out. Whose they are may be settled later. */
export async function inspectSurvey(
  grids: Grid[],
  holds: SurveyKind,
  mapping: SurveyMapping,
  findings: Findings,
): Promise<{ format: string; rows: number }> {
  if (holds === 'questionnaire') return { format: 'redcap', rows: (await readFields(grids, findings)).fields };
  const { sheet, codes, constantCode } = await openSurvey(grids, mapping, null, findings);
  if (!codes && !constantCode) findings.warn(describeMissingCodes(sheet, false));
  readAnswers(sheet, chooseColumns(sheet, null, findings), mapping.decimal, findings);
  return { format: sheet.tool.name, rows: sheet.responses };
}
