import { slug } from '../slug.js';
import { described, type Description, type Role, splitBrackets, type Tool } from './tool.js';

/** By code, or by English title for an export with the full questions as headers. */
const ROLES: [RegExp, Role][] = [
  [/^(?:id|response_id)$/, 'response-id'],
  [/^(?:token|access_code)$/, 'reference'],
  [/^(?:ipaddr|ip_address|refurl|referrer_url|firstname|lastname|email)$/, 'private'],
  [/^(?:submitdate|lastpage|startlanguage|seed|startdate|datestamp|quota_exit)$/, 'bookkeeping'],
  [/^(?:date_(?:submitted|started|last_action)|last_page|start_language)$/, 'bookkeeping'],
  [/^(?:interview_?time|total_time|group_?time_?\d+|(?:group|question)_time_.+|.+_filecount)$/, 'bookkeeping'],
];
const SIGNS = /^(?:submitdate|lastpage|startlanguage|date_submitted|last_page|start_language)$/;
/** A code, then perhaps a separator and the question. The separator is the user's choice, and a full stop by default. */
const CODED = /^([\w#]+(?:\[[^\]]*\])*)(?:(?:[.:]\s|\s?[-–|]+\s?)\s*(.*)|\.)?$/s;

const codeOf = (title: string): string => CODED.exec(title)?.[1] ?? title;

export const limesurvey: Tool = {
  name: 'limesurvey',
  noAnswer: 'N/A',

  recognises([titles]) {
    const signs = titles.filter((title) => SIGNS.test(slug(codeOf(title))));
    return signs.length >= 2 || titles.some((title) => /^\w+\[SQ\d+\]/i.test(title));
  },

  layOut([titles]) {
    const hasCodes = !titles.some((title) => /^(?:date_submitted|last_page|start_language)$/.test(slug(title)));
    const codes = hasCodes ? titles.map(codeOf) : titles;
    // The timers come last, after the total, and are named after their questions.
    const timingsFrom = codes.findIndex((code) => /^interview_?time$/.test(slug(code)));
    const columns = titles.map((title, index) => {
      const code = codes[index];
      const text = (hasCodes && CODED.exec(title)?.[2]) || code;
      const isTiming = timingsFrom !== -1 && index > timingsFrom && /time$/i.test(code);
      const role = isTiming ? 'bookkeeping' : ROLES.find(([pattern]) => pattern.test(slug(code)))?.[1];
      return role ? described(role, code, text) : describeQuestion(code, text);
    });
    return { headerRows: 1, columns };
  },
};

function describeQuestion(code: string, text: string): Description {
  const column = described('answer', code, text);
  const [questionCode, part] = splitBrackets(code) ?? /^([^[]+)\[(.+)\]$/.exec(code)?.slice(1) ?? [];
  if (!part) return column;
  if (/^other$|comment$/i.test(part)) return { ...column, entry: 'typed' };
  const partCode = part.replaceAll('][', '_');
  const [questionText, partText] = splitBrackets(text) ?? [questionCode, partCode];
  const question = { code: questionCode, text: questionText };
  return { ...column, part: { question, code: partCode, text: partText.replaceAll('][', ', ') } };
}
