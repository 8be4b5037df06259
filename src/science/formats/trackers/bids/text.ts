export const NOT_AVAILABLE = 'n/a';

const ESCAPED = /\\u([0-9a-f]{4})/g;
/** What would end the cell or its line, open a quotation or a formula, or be taken for an escape or for no value. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]|^[\s"=+\-@]|\s$|\\(?=u[0-9a-f]{4})|^n(?=\/a$)/gu;

/** BIDS has no way to put any text whatever in a cell, so Sightline's own files write such characters as `\uXXXX`. */
export function escapeText(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function unescapeText(cell: string): string {
  return cell.replace(ESCAPED, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}
