// The words for "true" are what a spreadsheet writes for a ticked box.
const YES = /^(?:yes|y|1(?:[.,]0+)?|ja|j|oui|s[iìí]|sim|tak|evet|да|是|true|waar|wahr|vrai|vero|verdadero)$/iu;
const NO = /^(?:no|n|0(?:[.,]0+)?|nee|nein|non|não|nie|hay[ıi]r|нет|否|false|onwaar|falsch|faux|falso)$/iu;

/** Null where the text is neither. */
export function parseYesNo(text: string): boolean | null {
  return YES.test(text) ? true : NO.test(text) ? false : null;
}
