import { type CellFormat, toLines } from './lines.js';
import type { Column, ExportTable } from './table.js';

const MISSING = '?';
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Weka's Attribute-Relation File Format. */
export async function* toArff({ name, columns, batches }: ExportTable): AsyncGenerator<string> {
  yield `@relation ${quote(name)}\n\n${columns.map(declare).join('')}\n@data\n`;
  const formats = columns.map(formatOf);
  for await (const batch of batches) yield* toLines(batch, formats, ',');
}

function declare(column: Column): string {
  const meaning = column.unit ? `${column.description} (${column.unit})` : column.description;
  return `% ${meaning.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')}\n@attribute ${quote(column.name)} ${typeOf(column)}\n`;
}

function typeOf({ type, values }: Column): string {
  if (values?.length) return `{${[...new Set(values)].map(quote).join(',')}}`;
  return type === 'text' ? 'string' : 'numeric';
}

function formatOf({ name, type, values = [] }: Column): CellFormat {
  const declared = new Set(values);
  const isNumeric = type !== 'text' && declared.size === 0;
  return (value) => {
    if (value === null) return MISSING;
    if (isNumeric && typeof value === 'number') return String(value);
    // Weka would refuse the whole file.
    if (isNumeric || (declared.size > 0 && !declared.has(String(value)))) {
      throw new Error(`Column ${name} has a value that its declaration does not allow.`);
    }
    return quote(String(value));
  };
}

function quote(text: string): string {
  if (/^[\w.-]+$/.test(text)) return text;
  return `'${text.replace(/[\\'"%\n\r\t]/g, (character) => ESCAPES[character] ?? `\\${character}`)}'`;
}
