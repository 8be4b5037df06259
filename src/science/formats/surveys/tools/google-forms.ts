import { slug } from '../slug.js';
import { described, type Description, isAboutRecordings, splitBrackets, type Tool } from './tool.js';

const TIMESTAMP = new Set(
  [
    ...['Timestamp', 'Zeitstempel', 'Tijdstempel', 'Horodateur', 'Horodatage', 'Marca temporal', 'Marca de temps'],
    ...['Informazioni cronologiche', 'Carimbo de data/hora', 'Sygnatura czasowa', 'Tidsstämpel', 'Tidsstempel'],
    ...['Tidsmerke', 'Aikaleima', 'Časová značka', 'Időbélyeg', 'Zaman damgası', 'Отметка времени', 'Позначка часу'],
    ...[
      'Χρονική σήμανση',
      'Cap waktu',
      'Dấu thời gian',
      'タイムスタンプ',
      '时间戳记',
      '時間戳記',
      '타임스탬프',
      'طابع زمني',
    ],
  ].map(slug),
);
const DATE_AND_TIME = /^\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\D{1,8}\d{1,2}[:.]\d\d/;
/** What a quiz adds for each question. */
const MARKING = / \[(?:Score|Feedback)\]$/i;

export const googleForms: Tool = {
  name: 'google-forms',
  hasNoCodes: true,

  recognises([titles, first = []]) {
    if (first.length > titles.length || isAboutRecordings(titles.map(slug))) return false;
    const at = timestampIndex(titles);
    const [isNamed, asks] = [TIMESTAMP.has(slug(titles[at])), titles.some(isQuestion)];
    if (isNamed) return asks || (at === 0 && !/^[\d.,]+$/.test(first[0] ?? ''));
    // In another language, the timestamps themselves and a question are the sign.
    return asks && DATE_AND_TIME.test(first[0] ?? '') && !DATE_AND_TIME.test(titles[0]);
  },

  layOut([titles]) {
    const timestamp = timestampIndex(titles);
    const columns = titles.map((title, index): Description => {
      if (index === timestamp || MARKING.test(title)) return described('bookkeeping', title);
      const column = described('answer', title);
      const [question, row] = splitBrackets(title) ?? [];
      if (!question || !row) return column;
      const part = { question: { code: question, text: question }, code: row, text: row, kind: 'row' as const };
      return { ...column, entry: 'chosen', part };
    });
    return { headerRows: 1, columns };
  },
};

/** It comes first, unless someone has put a column of codes before it. */
function timestampIndex(titles: string[]): number {
  return Math.max(
    0,
    titles.findIndex((title) => TIMESTAMP.has(slug(title))),
  );
}

function isQuestion(title: string): boolean {
  return /[?？؟]/.test(title);
}
