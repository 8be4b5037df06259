import { cellText } from '../../cells/cell.js';
import { slug } from '../slug.js';
import { described, type Description, type Role, type Tool } from './tool.js';

/** The oldest exports call these V1 to V10. */
const NUMBERED =
  'responseid responseset name externalreference emailaddress ipaddress status startdate enddate finished'.split(' ');
const ROLES: [RegExp, Role][] = [
  [/^(?:responseid|recordid)$/, 'response-id'],
  [/^external(?:data)?reference$/, 'reference'],
  [/^(?:ipaddress|recipient\w+|location(?:latitude|longitude|accuracy)|referr?er|useragent|qurl)$/, 'private'],
  [/^(?:(?:start|end|recorded)date|status|progress|durationinseconds|finished|responseset)$/, 'bookkeeping'],
  [
    /^(?:distributionchannel|userlanguage|q(?:recaptcha|relevantid|totalduration|ballotbox|duplicate|unanswered|straightlining|datapolicy|language|chl|terminateflag)\w*)$/,
    'bookkeeping',
  ],
];
const BROWSER_OR_FILE = /_(?:browser|version|os|operating_system|resolution|user_?agent|file_(?:id|name|size|type))$/;
/** Page timers, display orders and what the tool derives from a text. */
const DERIVED =
  /_(?:first_click|last_click|page_submit|click_count|do(?:_.+)?)$|^do_(?:q|bl|br)_|_text_.{0,60}(?:topics|sentiment)/;
const TEXT_ANALYSIS = / - (?:(?:Parent )?Topics|(?:Topic )?Sentiment(?: \w+)?)$/;
/** Status is a set of flags: 1 for a preview, 2 for a test and 8 for spam. */
const TRIAL_FLAGS = 1 | 2 | 8;

const squeeze = (title: string): string => slug(title).replaceAll('_', '');
const hasImportIds = (cells: string[] = []): boolean => cells.some((cell) => /^\{["']ImportId["']/i.test(cell));
const field = (json: string, key: string): string => new RegExp(`${key}["']: ?["']([^"']*)`, 'i').exec(json)?.[1] ?? '';
const numberedName = (title: string): string | undefined => NUMBERED[Number(/^v(\d+)$/i.exec(title)?.[1]) - 1];
const isNumbered = (titles: string[], below: string[] = []): boolean =>
  titles.some((title, index) => numberedName(title) === squeeze(below[index] ?? ''));

export const qualtrics: Tool = {
  name: 'qualtrics',
  noAnswer: '-99',
  writesChoices: true,

  recognises([titles, second, third]) {
    const names = titles.map(squeeze);
    const hasOwnColumns = ['responseid', 'startdate', 'enddate'].every((name) => names.includes(name));
    return hasOwnColumns || isNumbered(titles, second) || (hasImportIds(third) && names.filter(Boolean).length > 1);
  },

  layOut([titles, second = [], third = []]) {
    const numbered = isNumbered(titles, second);
    const names = titles.map((title) => (numbered && numberedName(title)) || squeeze(title));
    // A workbook has no row of import ids, and people delete the row of questions too.
    const isResponse = names.some(
      (name, index) => /^(?:responseid|(?:start|end)date)$/.test(name) && /^R_|\d/.test(second[index] ?? ''),
    );
    const headerRows = hasImportIds(third) ? 3 : isResponse ? 1 : 2;
    const texts = headerRows > 1 && !hasImportIds(second) ? second : [];
    const ids = [second, third].find(hasImportIds) ?? [];

    const columns = titles.map((title, index) => {
      const [text, id] = [texts[index] || title, ids[index] ?? ''];
      const importId = field(id, 'ImportId');
      if (names[index] !== squeeze(title) && /^(?:name|emailaddress)$/.test(names[index]))
        return described('private', title, text);
      // A question may have been given the name of one of the tool's own columns.
      const role = importId.startsWith('QID') ? undefined : ROLES.find(([pattern]) => pattern.test(names[index]))?.[1];
      return role
        ? described(role, title, text)
        : describeQuestion(title, text, importId, field(id, 'choiceId') !== '');
    });

    const [status, channel] = ['status', 'distributionchannel'].map((wanted) =>
      names.findIndex((name, index) => name === wanted && columns[index].role === 'bookkeeping'),
    );
    return {
      headerRows,
      columns,
      isTrial: ({ cells }) =>
        [status, channel].some((index) => {
          const text = cellText(cells[index] ?? '');
          return (Number(text) & TRIAL_FLAGS) !== 0 || /preview|spam|\btest\b/i.test(text);
        }),
    };
  },
};

function describeQuestion(code: string, fullText: string, importId: string, isOption: boolean): Description {
  const text = fullText.replace(' - Selected Choice', '');
  // With no import id, only a default name such as Q1_Browser is safe to go by.
  const id = slug(importId || (/^(?:Q\d|(?:FL|BL|DO)[_-])/i.test(code) ? code : ''));
  if (/^q(?:id)?\d/.test(id) && BROWSER_OR_FILE.test(id)) return described('private', code, text);
  if (DERIVED.test(id) || TEXT_ANALYSIS.test(code)) return described('bookkeeping', code, text);
  const column = described('answer', code, text);
  if (/[_-]TEXT$/i.test(importId) || /_TEXT$/i.test(code)) return { ...column, entry: 'typed' };
  if (/^QID\d+$/.test(importId) && !isOption) return { ...column, entry: 'chosen' };

  const [, questionCode, partCode] = /^(.+)_(\d+)$/.exec(code) ?? [];
  // Legacy exports have no spaces round the hyphen.
  const [, questionText, partText] = /^(.+) - (.+)$/s.exec(text) ?? /^(.+)-(.+)$/s.exec(text) ?? [];
  if (!questionCode || (importId && !importId.includes('QID')) || (!partText && text !== code && !isOption))
    return column;
  const question = { code: questionCode, text: questionText ?? questionCode };
  const kind = isOption ? 'option' : /^QID\d+_\d+$/.test(importId) ? 'row' : undefined;
  return { ...column, part: { question, code: partCode, text: partText ?? partCode, kind } };
}
