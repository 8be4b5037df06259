import type { RowReader } from '../cells/row-reader.js';
import { looksLikeIdentity } from '../identity-columns.js';
import { MAX_HELD_ROWS } from '../limits.js';
import { quote } from '../wording.js';
import type { Table } from './table.js';

// The words for "true" are what a spreadsheet writes for a ticked box.
const YES = /^(?:yes|y|1(?:[.,]0+)?|ja|j|oui|s[iìí]|sim|tak|evet|да|是|true|waar|wahr|vrai|vero|verdadero)$/iu;
const NO = /^(?:no|n|0(?:[.,]0+)?|nee|nein|non|não|nie|hayır|нет|否|false|onwaar|falsch|faux|falso)$/iu;
const SUMMARY_ROW = /^(?:total|totals|totaal|totale|gesamt|summe|sum|mean|average):?$/i;

export const participants: Table<'participants'> = {
  kind: 'participants',
  columns: { participant: 'text', consent: 'text' },
  required: ['participant'],
  maxRows: MAX_HELD_ROWS,
  hasAttributes: true,
  reasonToLeaveOut: (name) => (looksLikeIdentity(name) ? 'it looks like an identity' : undefined),

  start(binding, findings) {
    const likeConsent = binding.attributes.find(({ name }) => name.includes('consent'));
    if (likeConsent && !binding.columns.has('consent')) {
      findings.warn(
        `The ${quote(likeConsent.file?.header ?? likeConsent.name)} column is only an attribute. ` +
          'If it says who consented, map it to `consent` under `columns`.',
      );
    }
    return (row, attributes) => {
      const participant = row.code('participant');
      if (SUMMARY_ROW.test(participant)) {
        row.warn('A row that looks like a summary of the others was left out.');
        return null;
      }
      return { line: row.line, participant, consented: readConsent(row), attributes: attributes.read(row) };
    };
  },
};

function readConsent(row: RowReader): boolean | null {
  if (!row.has('consent')) return null;
  const answer = row.text('consent');
  if (answer === null || NO.test(answer)) return false;
  if (YES.test(answer)) return true;
  row.warn('A consent cell is neither a yes nor a no, and counts as a no.');
  return false;
}
