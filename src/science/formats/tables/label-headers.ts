import { canonicalName } from '../../names.js';

const ANNOTATOR = /^(?:annotator|rater|coder|judge|labell?er)(?:_?(?:id|name))?$/;
/** These as often head one annotator's values as a column of names. */
const PERHAPS_ANNOTATOR = /^(?:worker|user|reviewer|observer|assessor|expert)_?(?:id|name)$|^worker$/;
const VALUE = /^(?:value|label|rating|code|category|annotation)$/;
const PERHAPS_VALUE = /^(?:answer|response|score|class|judge?ment)$/;
const REMARK = /(?:^|_)(?:notes?|comments?|remarks?|conf|confidence|reason)(?:_|\d*$)|^(?:scheme|round|basis)$/;
/** Columns that are worked out from the annotators' own. */
const OUTCOME = /^(?:gold|truth|consensus|majority|final|resolved|match|(?:dis)?agree(?:d|s|ment)?)(?:_|\??$)/;

export const isAnnotatorHeader = (title: string): boolean => ANNOTATOR.test(canonicalName(title));
export const isValueHeader = (title: string): boolean => VALUE.test(canonicalName(title));

/** Whether a column holds something other than one annotator's own values. */
export const isRemarkHeader = (title: string): boolean =>
  [REMARK, OUTCOME].some((words) => words.test(canonicalName(title)));

/** Whether a header is likelier in a table with a row a label than as an annotator's name. */
export function suggestsRowPerLabel(title: string): boolean {
  return [ANNOTATOR, PERHAPS_ANNOTATOR, VALUE, PERHAPS_VALUE].some((words) => words.test(canonicalName(title)));
}
